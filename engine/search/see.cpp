#include "engine/search/see.hpp"

#include "engine/eval/material.hpp"

namespace ajeeb::search {

Score victim_value(const chess::Position& position, chess::Move move) {
  if (!position.is_capture(move)) return 0;
  const bool en_passant = move.kind() == chess::Move::Kind::en_passant;
  return eval::piece_values[en_passant ? chess::PieceType::pawn
                                       : type_of(position.piece_on(move.to()))];
}

bool see_ge(const chess::Position& position, chess::Move move, Score threshold) {
  using chess::Bitboard;
  using chess::PieceType;
  if (move.kind() == chess::Move::Kind::castling) return threshold <= 0;

  const chess::Board& board = position.board();
  const chess::Color us = position.side_to_move();
  Bitboard occupied = board.occupied() ^ Bitboard(move.from());
  PieceType standing = type_of(position.piece_on(move.from()));
  Score surplus = victim_value(position, move) - threshold;
  if (move.kind() == chess::Move::Kind::en_passant) occupied ^= Bitboard(move.to() - forward(us));
  if (move.kind() == chess::Move::Kind::promotion) {
    standing = move.promotion();
    surplus += eval::piece_values[standing] - eval::piece_values[PieceType::pawn];
  }

  // A side recaptures only if the balance is against it, and the capture would turn the balance.
  for (chess::Color side = ~us;; side = ~side) {
    const Score surplus_if_taken = surplus + (side == us ? 1 : -1) * eval::piece_values[standing];
    const bool holds = surplus >= 0;
    if (holds == (side == us) || holds == (surplus_if_taken >= 0)) return holds;

    const Bitboard attackers = board.attackers(side, move.to(), occupied) & occupied;
    if (attackers.empty()) return holds;
    standing =
        *std::find_if(chess::piece_types.begin(), chess::piece_types.end(),
                      [&](PieceType type) { return (attackers & board.pieces(type)).any(); });
    occupied ^= Bitboard((attackers & board.pieces(standing)).first());
    if (standing == PieceType::king &&
        (board.attackers(~side, move.to(), occupied) & occupied).any())
      return holds;
    surplus = surplus_if_taken;
  }
}

}  // namespace ajeeb::search
