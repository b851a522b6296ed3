#pragma once

#include "engine/chess/movegen.hpp"
#include "engine/chess/position.hpp"
#include "engine/search/selectivity.hpp"

namespace ajeeb::search {

/// Whether a mate may be near for `side`, whatever the material says: its king is hemmed in, and
/// the enemy has a rook or a queen.
inline bool is_besieged(const chess::Position& position, chess::Color side) {
  using chess::Color;
  const chess::Board& board = position.board();
  if ((board.straight & board.men[~side]).empty()) return false;
  const chess::Bitboard ring = chess::king_attacks[board.king[side]];
  const chess::Bitboard danger = side == Color::white
                                     ? chess::movegen::find_danger<Color::white>(board)
                                     : chess::movegen::find_danger<Color::black>(board);
  return (ring & danger).count() >= selectivity::siege_min_attacked_squares &&
         (ring & ~danger & ~board.men[side]).count() <= selectivity::siege_max_flight_squares;
}

}  // namespace ajeeb::search
