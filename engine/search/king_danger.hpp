#pragma once

#include "engine/chess/movegen.hpp"
#include "engine/chess/position.hpp"
#include "engine/search/selectivity.hpp"

namespace ajeeb::search {

/// Whether `side` may soon be mated, whatever the material: its king has few flight squares, and
/// the enemy has a rook or a queen.
inline bool is_king_in_danger(const chess::Position& position, chess::Color side) {
  using chess::Color;
  const chess::Board& board = position.board();
  if ((board.straight & board.men[~side]).empty()) return false;
  const chess::Bitboard ring = chess::king_attacks[board.king[side]];
  const chess::Bitboard danger = side == Color::white
                                     ? chess::movegen::attacks_near_king<Color::white>(board)
                                     : chess::movegen::attacks_near_king<Color::black>(board);
  return (ring & danger).count() >= selectivity::king_danger_min_attacked_squares &&
         (ring & ~danger & ~board.men[side]).count() <= selectivity::king_danger_max_flight_squares;
}

}  // namespace ajeeb::search
