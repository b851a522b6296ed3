#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// How one game leads to another: plies taken back, then plies played, or else a jump.
struct GameChange {
  static constexpr std::size_t most_taken_back = 2;

  bool another_game = false;  ///< Its seat has said so. The board may be much the same.
  bool jump = false;
  std::size_t taken_back = 0;
  std::vector<Snapshot> played;  ///< The position after each new ply.
};

/// Goes by positions, not by move lists, since some GUIs restate the game from a later FEN.
[[nodiscard]] GameChange find_change(const Game& before, const Game& after);

/// Plays at most `plies` in `game` to reach `goal`, or leaves it as it was and returns false.
bool play_towards(Game& game, const Snapshot& goal, int plies);

/// The positions of `game` that come after `ply`.
[[nodiscard]] std::vector<Snapshot> snapshots_after(const Game& game, std::size_t ply);

}  // namespace ajeeb::games
