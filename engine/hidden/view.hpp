#pragma once

#include "engine/hidden/belief.hpp"
#include "engine/hidden/game.hpp"

namespace ajeeb::hidden {

/// What one player may know. It has no place for their own values, so nothing that is given only a
/// view can read them.
class View {
 public:
  /// Keeps only the opponent's part of `values`.
  View(const chess::Position& start, FailedCapture rule, Color side, const Values& values);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Color side() const { return side_; }
  [[nodiscard]] const Values& theirs() const { return theirs_; }
  [[nodiscard]] const Belief& belief() const { return belief_; }

  /// Throws InputError if the move is not on offer, or no deal explains how it went.
  void observe(Move move, bool failed);
  /// Plays a move that was made without regard to the values, and so reveals nothing.
  void play_without_duel(Move move) { game_.play(move, false); }
  /// Learns from a duel that is not in the move list. Some deal must explain its result.
  void recall(const Duel& duel, bool won) { belief_.learn(duel, won, theirs_); }

 private:
  Game game_;
  Color side_;
  Values theirs_;
  Belief belief_;
};

}  // namespace ajeeb::hidden
