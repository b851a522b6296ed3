#include "engine/search/ordering/see.hpp"

#include "engine/eval/material.hpp"

namespace ajeeb::search {

using chess::Bitboard;
using chess::Color;
using chess::PieceType;

namespace {

Bitboard least_valuable(const chess::Board& board, Bitboard men) {
  for (const Bitboard kind : {board.pawns, board.knights, board.diagonal & ~board.straight,
                              board.straight & ~board.diagonal, board.straight}) {
    if ((men & kind).any()) return men & kind;
  }
  return men;
}

}  // namespace

Score victim_value(const chess::Position& position, chess::Move move) {
  if (!position.is_capture(move)) return 0;
  const bool en_passant = move.kind() == chess::Move::Kind::en_passant;
  return eval::piece_values[en_passant ? chess::PieceType::pawn
                                       : type_of(position.piece_on(move.to()))];
}

bool see_ge(const chess::Position& position, chess::Move move, Score threshold) {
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

  if (surplus < 0) return false;
  if (surplus >= eval::piece_values[standing]) return true;

  const chess::Square to = move.to();
  const Bitboard leapers =
      (chess::pawn_attacks[Color::white][to] & board.pawns & board.men[Color::black]) |
      (chess::pawn_attacks[Color::black][to] & board.pawns & board.men[Color::white]) |
      (chess::knight_attacks[to] & board.knights) |
      (chess::king_attacks[to] & board.pieces(PieceType::king));
  const auto attackers_of = [&](Color side) {
    return (leapers | board.sliding_attackers(to, board.men[side] & occupied, occupied)) &
           board.men[side] & occupied;
  };

  // `side` is behind, and would not be if it took the man that stands on the square.
  for (Color side = ~us;; side = ~side) {
    const Bitboard attackers = attackers_of(side);
    if (attackers.empty()) return side != us;
    surplus += side == us ? eval::piece_values[standing] : -eval::piece_values[standing];
    const Bitboard cheapest = least_valuable(board, attackers);
    standing = type_of(position.piece_on(cheapest.first()));
    occupied ^= Bitboard(cheapest.first());
    if (standing == PieceType::king) return attackers_of(~side).empty() == (side == us);
    // It stays ahead even if its own man is taken in turn.
    if (side == us ? surplus >= eval::piece_values[standing]
                   : surplus < -eval::piece_values[standing])
      return side == us;
  }
}

}  // namespace ajeeb::search
