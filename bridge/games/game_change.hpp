#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// The difference between two games: some plies taken back and then some played, or else a jump.
struct GameChange {
  static constexpr std::size_t most_taken_back = 2;

  bool another_game = false;  ///< It is a new game, even if the position is similar.
  bool jump = false;          ///< No short sequence of takebacks and moves connects the two.
  std::size_t taken_back = 0;
  std::vector<Snapshot> played;  ///< The position after each new ply.
};

/// Compares positions rather than move lists, because some GUIs restate the game from a later FEN.
[[nodiscard]] GameChange find_change(const Game& before, const Game& after);

/// Plays at most `plies` in `game` to reach `goal`, or leaves it as it was and returns false.
bool play_towards(Game& game, const Snapshot& goal, int plies);

/// The positions of `game` that come after `ply`.
[[nodiscard]] std::vector<Snapshot> snapshots_after(const Game& game, std::size_t ply);

}  // namespace ajeeb::games
