#pragma once

#include "bridge/session/game_settings.hpp"
#include "bridge/session/online.hpp"
#include "bridge/session/own_pieces.hpp"

namespace ajeeb::session {

/// The part of the saved state that `GameSession` owns.
struct SavedSession {
  GameSettings settings;
  OwnPieces::Saved own_pieces;
  std::optional<ClockTimes> clocks;
  std::optional<OnlineSummary> online;
  bool is_loaded = false;  ///< The game came from a file, and nobody has played on from it yet.

  bool operator==(const SavedSession&) const = default;
};

}  // namespace ajeeb::session
