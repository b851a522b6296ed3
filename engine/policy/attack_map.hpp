#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::policy {

/// The squares that each side attacks, and with what.
class AttackMap {
 public:
  static constexpr std::size_t no_attacker = chess::piece_types.size();

  explicit AttackMap(const chess::Position& position) : board_(position.board()) {
    for (const chess::Square from : board_.occupied()) {
      const chess::Piece piece = position.piece_on(from);
      const chess::Bitboard attacked = attacks_of(piece, from, board_.occupied());
      Side& side = sides_[color_of(piece)];
      side.by[type_of(piece)] |= attacked;
      side.twice |= side.once & attacked;
      side.once |= attacked;
    }
  }

  [[nodiscard]] chess::Bitboard attacked_by(chess::Color side) const { return sides_[side].once; }
  /// 0, 1, or 2 for more.
  [[nodiscard]] int attackers(chess::Color side, chess::Square square) const {
    return (sides_[side].once.contains(square) ? 1 : 0) +
           (sides_[side].twice.contains(square) ? 1 : 0);
  }
  /// The number of its type, or `no_attacker`.
  [[nodiscard]] std::size_t least_attacker(chess::Color side, chess::Square square) const {
    std::size_t type = 0;
    while (type < no_attacker && !sides_[side].by.values[type].contains(square)) ++type;
    return type;
  }

  /// The men of `side`, but for its king, that are attacked by a lesser man or have no defender,
  /// and the pawns that have too few.
  [[nodiscard]] chess::Bitboard hanging(chess::Color side) const {
    using chess::PieceType;
    const Side& own = sides_[side];
    const Side& enemy = sides_[~side];
    const chess::Bitboard by_minors = enemy.by[PieceType::knight] | enemy.by[PieceType::bishop];
    const chess::Bitboard in_danger =
        (enemy.once & ~own.once) | (enemy.by[PieceType::pawn] & ~board_.pawns) |
        (by_minors & board_.straight) |
        (enemy.by[PieceType::rook] & board_.pieces(PieceType::queen)) |
        (enemy.twice & ~own.twice & ~own.by[PieceType::pawn] & board_.pawns);
    return in_danger & board_.men[side] & ~chess::Bitboard(board_.king[side]);
  }

 private:
  struct Side {
    chess::ByPieceType<chess::Bitboard> by{};
    chess::Bitboard once;
    chess::Bitboard twice;
  };

  const chess::Board& board_;
  chess::ByColor<Side> sides_{};
};

}  // namespace ajeeb::policy
