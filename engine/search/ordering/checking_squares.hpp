#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::search {

/// The squares from which each kind of the mover's men would attack the enemy king.
class CheckingSquares {
 public:
  CheckingSquares() = default;
  explicit CheckingSquares(const chess::Position& position) {
    const chess::Color them = ~position.side_to_move();
    const chess::Square king = position.board().king[them];
    const chess::Bitboard diagonal = chess::bishop_attacks(king, position.board().occupied());
    const chess::Bitboard straight = chess::rook_attacks(king, position.board().occupied());
    squares_ = {{{chess::pawn_attacks[them][king],
                  chess::knight_attacks[king],
                  diagonal,
                  straight,
                  diagonal | straight,
                  {}}}};
  }

  [[nodiscard]] chess::Bitboard of(chess::PieceType type) const { return squares_[type]; }

  /// Whether `move` gives a direct check. It misses discovered checks and checks by promotion.
  [[nodiscard]] bool reached_by(const chess::Position& position, chess::Move move) const {
    return squares_[type_of(position.piece_on(move.from()))].contains(move.to());
  }

 private:
  chess::ByPieceType<chess::Bitboard> squares_{};
};

}  // namespace ajeeb::search
