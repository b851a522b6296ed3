#pragma once

#include <memory>

#include "bridge/games/game.hpp"

namespace ajeeb::gui {

/// Distinguishes timed analysis from a game by whether the GUI plays the engine's moves. A GUI that
/// steps through a recorded game sends the same `go` as one that plays, but ignores `bestmove`.
class BestMoveWatcher {
 public:
  /// Some GUIs send `ucinewgame` before each position of an analysis, so the next position decides
  /// whether it really is a new game.
  void on_new_game() { told_of_new_game_ = true; }
  /// The GUI has sent this position, and no `go` has followed.
  void on_position(const games::Game& game);
  /// The GUI has asked for a move. Only a game has clocks, so `has_clock` ends any analysis.
  void on_search(const games::Game& game, bool has_clock);
  /// `game` ends with the engine's move. It is null if there is no move whose outcome is known.
  void on_best_move(std::unique_ptr<games::Game> game);

  /// True from a position that ignores the engine's move until the GUI plays a game again.
  [[nodiscard]] bool analysing() const { return analysing_; }

 private:
  void forget_if_new_game(const games::Game& game);
  [[nodiscard]] bool plays_another_move(const games::Game& game) const;
  [[nodiscard]] bool steps_back(const games::Game& game) const;

  std::unique_ptr<games::Game> searched_;  ///< The game of the latest search.
  std::unique_ptr<games::Game> answered_;  ///< That game with the engine's move, once it has come.
  bool analysing_ = false;
  bool told_of_new_game_ = false;
  int searches_backwards_ = 0;  ///< Consecutive searches that each came earlier in the game.
  int turns_played_ = 0;        ///< Consecutive turns during analysis that looked like a game.
};

}  // namespace ajeeb::gui
