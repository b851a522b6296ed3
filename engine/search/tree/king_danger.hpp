#pragma once

#include "engine/chess/movegen.hpp"
#include "engine/chess/position.hpp"
#include "engine/search/tree/selectivity.hpp"

namespace ajeeb::search {

/// Whether a knight is one move from checking the king of `side`.
inline bool risks_knight_check(const chess::Board& board, chess::Color side) {
  const chess::Bitboard knights = board.knights & board.men[~side];
  for (const chess::Square knight : knights) {
    if ((chess::knight_attacks[knight] & chess::knight_attacks[board.king[side]]).any())
      return true;
  }
  return false;
}

/// Whether `side` may soon be mated, whatever the material: its king has few flight squares, and
/// the enemy has a rook or a queen. With no flight at all, a knight's check is enough: that is the
/// smothered mate.
inline bool is_king_in_danger(const chess::Position& position, chess::Color side) {
  using chess::Color;
  const chess::Board& board = position.board();
  if ((board.straight & board.men[~side]).empty()) return false;
  const chess::Bitboard ring = chess::king_attacks[board.king[side]];
  const chess::Bitboard danger = side == Color::white
                                     ? chess::movegen::attacks_near_king<Color::white>(board)
                                     : chess::movegen::attacks_near_king<Color::black>(board);
  const chess::Bitboard flights = ring & ~danger & ~board.men[side];
  if (flights.empty() && risks_knight_check(board, side)) return true;
  return (ring & danger).count() >= selectivity::king_danger_min_attacked_squares &&
         flights.count() <= selectivity::king_danger_max_flight_squares;
}

}  // namespace ajeeb::search
