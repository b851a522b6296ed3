#pragma once

#include "bridge/robot/board_record.hpp"
#include "bridge/session/game_settings.hpp"
#include "bridge/session/online.hpp"

namespace ajeeb::host {

struct RealArm {
  std::string port;
  std::string calibration;

  bool operator==(const RealArm&) const = default;
};

/// The corners that a person has clicked in a camera's picture.
struct CameraCorners {
  std::string source;
  std::string corners;

  bool operator==(const CameraCorners&) const = default;
};

/// All that outlasts the process; docs/files.md gives its format.
struct SavedState {
  games::GameRecord game;
  games::GameOwner owner = games::GameOwner::replay;
  std::optional<games::MovedByHand> by_hand;  ///< As the seat last said; absent until one has.
  std::optional<RealArm> last_arm;  ///< Absent once a game is played on the simulated one.
  /// Each is absent until its kind of arm has been used.
  std::optional<robot::BoardRecord> real_board;
  std::optional<robot::BoardRecord> simulated_board;
  std::string pgn_name;  ///< Of the file that the game is kept in; empty until it has one.
  session::GameSettings game_settings;
  bool own_pieces = false;  ///< Someone has chosen "I move my own pieces".
  std::optional<CameraCorners> camera;
  std::optional<session::ClockTimes> clocks;
  std::optional<session::OnlineSummary> online;
  bool is_loaded = false;  ///< The game is a file's, and nobody has played on from it yet.
  std::optional<platform::Timestamp> seek_withdrawn;  ///< As `lichess::Client` has it.

  [[nodiscard]] auto& board(bool simulated) { return simulated ? simulated_board : real_board; }
  [[nodiscard]] const auto& board(bool simulated) const {
    return simulated ? simulated_board : real_board;
  }
  bool operator==(const SavedState&) const = default;
};

[[nodiscard]] std::string to_json(const SavedState& state);
/// Throws InputError.
[[nodiscard]] SavedState parse_saved_state(std::string_view text);

}  // namespace ajeeb::host
