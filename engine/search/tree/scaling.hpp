#pragma once

#include "engine/chess/position.hpp"
#include "engine/search/tunables.hpp"

namespace ajeeb::search {

inline constexpr int full_scale = 256;

/// The factor by which the search multiplies an evaluation, in which `full_scale` stands for 1. An
/// advantage is worth more while there are pieces to use it with, and less near the fifty-move
/// rule.
inline int evaluation_scale(const chess::Position& position) {
  const chess::Board& board = position.board();
  const int pieces = (board.knights | board.diagonal).count() + board.straight.count();
  return full_scale + tunables::material_scaling * (std::min(pieces, 16) - 8) / 2 -
         std::min(position.halfmove_clock(), 100);
}

}  // namespace ajeeb::search
