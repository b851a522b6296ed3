#pragma once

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

  /// From a live camera, moves and doubts are told at once.
  GameFollower(std::unique_ptr<games::Game> game, SourceKind source, Listener listener);

  /// Returns what the reading shows, if that is beyond doubt.
  std::optional<Layout> follow(const Reading& reading);
  /// No more will come, so the best account is taken.
  void finish();

  /// With the moves that are final.
  [[nodiscard]] const games::Game& game() const { return *game_; }

 private:
  /// The other first moves of the hypotheses within `margin`. An empty one stands for no move.
  [[nodiscard]] std::vector<std::string> rivals(Cost margin) const;
  void tell_any_doubt();
  void tell_mismatch(Bitboard squares);
  void commit();

  std::unique_ptr<games::Game> game_;
  SourceKind source_;
  Listener listener_;
  Tracker tracker_;
  Bitboard mismatch_;  ///< Of the latest reading.
  bool mismatch_told_ = false;
  bool doubt_told_ = false;
};

}  // namespace ajeeb::sensor
