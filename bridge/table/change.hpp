#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::table {

/// How one game leads to another: plies taken back, then plies played, or else a jump.
struct Change {
  static constexpr std::size_t most_taken_back = 2;

  bool another_game = false;  ///< Its seat has said so. The board may be much the same.
  bool jump = false;
  std::size_t taken_back = 0;
  std::vector<games::Snapshot> played;  ///< The position after each new ply.
};

/// Goes by positions, not by move lists, since some GUIs restate the game from a later FEN.
[[nodiscard]] Change find_change(const games::Game& before, const games::Game& after);

/// Plays at most `plies` in `game` to reach `goal`, or leaves it as it was and returns false.
bool play_towards(games::Game& game, const games::Snapshot& goal, int plies);

/// The positions of `game` that come after `ply`.
[[nodiscard]] std::vector<games::Snapshot> snapshots_after(const games::Game& game,
                                                           std::size_t ply);

}  // namespace ajeeb::table
