#pragma once

#include "engine/chess/position.hpp"
#include "engine/chess/rng.hpp"

namespace ajeeb::chess {

/// Where a run of random moves ended.
struct Playout {
  Board board;
  int plies = 0;
  std::optional<Color> mated;
};

/// Plays `plies` uniformly random legal moves, or stops at a side that is due to move and cannot.
[[nodiscard]] Playout play_out(const Position& start, int plies, Rng& rng);

}  // namespace ajeeb::chess
