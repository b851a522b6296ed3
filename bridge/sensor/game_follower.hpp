#pragma once

#include <chrono>
#include <functional>

#include "bridge/sensor/source_kind.hpp"
#include "bridge/sensor/tracker.hpp"

namespace ajeeb::sensor {

/// Follows a game that nobody can be asked about, as `watch` does. It keeps the runners-up, and
/// lets later readings settle what one leaves open.
class GameFollower {
 public:
  struct Listener {
    /// It is final.
    std::function<void(const std::string& move)> on_move;
    std::function<void(const std::string& question)> on_doubt;
  };

  /// From a live camera, moves and doubts are told at once. The exception is a move that may be
  /// half of castling or of the signal of the result, which waits for what the board shows next.
  GameFollower(std::unique_ptr<games::Game> game, SourceKind source, Listener listener);

  /// Returns what the reading shows, if that is beyond doubt. `time` is since the first frame, and
  /// is always 0 if the source has no times.
  std::optional<Layout> follow(const Reading& reading, std::chrono::milliseconds time = {});
  /// No more will come, so the best account is taken, with any result that the kings have
  /// signalled.
  void finish();

  /// With the moves that are final.
  [[nodiscard]] const games::Game& game() const { return *game_; }

 private:
  /// A state of the tracker in which it explained the board, with all the readings since as one.
  struct Checkpoint {
    Tracker tracker;
    std::optional<Reading> since;
  };

  /// Returns whether the board shows the signal of the result, and then rewinds to the game's end.
  bool take_result_signal();
  /// Weighs the readings since before a tentative move as one, if that explains them better.
  void reconsider_tentative_move();
  /// The tracker explains the latest reading.
  void note_tentative_move();
  void commit_final_moves();
  /// The other first moves of the hypotheses within `margin`. An empty one stands for no move.
  [[nodiscard]] std::vector<std::string> rivals(Cost margin) const;
  void tell_any_doubt();
  void tell_mismatch(Bitboard squares);
  void commit();

  std::unique_ptr<games::Game> game_;
  SourceKind source_;
  Listener listener_;
  Tracker tracker_;
  std::optional<Checkpoint> explained_;         ///< The latest one.
  std::optional<Checkpoint> before_tentative_;  ///< Nothing unless the last move is tentative.
  std::chrono::milliseconds now_{};
  std::chrono::milliseconds last_move_at_{};
  std::optional<games::Ending> signalled_;
  Bitboard mismatch_;  ///< Of the latest reading.
  bool mismatch_told_ = false;
  bool doubt_told_ = false;
};

}  // namespace ajeeb::sensor
