#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::search {

/// The squares that the opponent of the side to move attacks.
class Threats {
 public:
  Threats() = default;
  explicit Threats(const chess::Position& position) {
    using chess::Color;
    const chess::Board& board = position.board();
    const Color them = ~position.side_to_move();
    const chess::Bitboard enemies = board.men[them];
    const chess::Bitboard occupied = board.occupied();

    const chess::Bitboard by_pawns =
        them == Color::white ? chess::attacks_of_pawns<Color::white>(board.pawns & enemies)
                             : chess::attacks_of_pawns<Color::black>(board.pawns & enemies);
    chess::Bitboard by_minors = by_pawns;
    for (const chess::Square from : board.knights& enemies)
      by_minors |= chess::knight_attacks[from];
    for (const chess::Square from : board.pieces(chess::PieceType::bishop) & enemies)
      by_minors |= chess::bishop_attacks(from, occupied);
    chess::Bitboard by_rooks = by_minors;
    for (const chess::Square from : board.pieces(chess::PieceType::rook) & enemies)
      by_rooks |= chess::rook_attacks(from, occupied);
    all_ = by_rooks | chess::king_attacks[board.king[them]];
    for (const chess::Square from : board.pieces(chess::PieceType::queen) & enemies)
      all_ |= chess::bishop_attacks(from, occupied) | chess::rook_attacks(from, occupied);
    by_lesser_ = {{{{}, by_pawns, by_pawns, by_minors, by_rooks, {}}}};
  }

  [[nodiscard]] chess::Bitboard all() const { return all_; }
  /// Where a man of this type would be attacked by one that is worth less.
  [[nodiscard]] chess::Bitboard by_lesser_than(chess::PieceType type) const {
    return by_lesser_[type];
  }

 private:
  chess::Bitboard all_;
  chess::ByPieceType<chess::Bitboard> by_lesser_{};
};

}  // namespace ajeeb::search
