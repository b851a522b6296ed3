// Parses the messages of GRBL 1.1, as described in its doc/markdown/interface.md, with the
// variations of grblHAL and FluidNC.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "calibration/calibration.hpp"

namespace ajeeb::controllers::grbl {

// Real-time commands. They act at once, even in the middle of a line.
inline constexpr char feed_hold = '!';
inline constexpr char cycle_start = '~';
inline constexpr char status_query = '?';
inline constexpr char soft_reset = 0x18;

/// The answer to a status query.
struct Report {
  enum class State : std::uint8_t {
    idle,
    moving,   ///< Also jogging or homing.
    slowing,  ///< For a hold, or an open door.
    held,     ///< Or otherwise still, until a cycle start or a reset.
    alarm     ///< Locked until it is homed.
  };
  State state = State::idle;
  std::optional<calibration::Pose> position;  ///< In machine coordinates.
  /// Only grblHAL and FluidNC report while they home. A feed hold does not stop them then.
  bool homing = false;
};
[[nodiscard]] std::optional<Report> parse_report(std::string_view line);

/// Whether this is the greeting that GRBL sends after each reset.
[[nodiscard]] bool is_welcome(std::string_view line);
/// Whether this is the message that follows a limit alarm. GRBL then obeys nothing but a reset.
[[nodiscard]] bool asks_for_reset(std::string_view line);
/// The number after "error:" or "ALARM:", if the line is one of that `kind`.
[[nodiscard]] std::optional<int> parse_code(std::string_view line, std::string_view kind);
/// Explains an alarm in a sentence.
[[nodiscard]] std::string describe_alarm(int code);

/// GRBL's settings by number, as `$$` lists them.
using Settings = std::map<int, double>;
inline constexpr int homing_directions_setting = 23;
inline constexpr int pull_off_setting = 27;
inline constexpr int travel_of_x_setting = 130;
/// Whether the axis has its homing switch at its negative end.
[[nodiscard]] bool homes_downwards(const Settings& settings, calibration::Joint axis);
[[nodiscard]] double travel_of(const Settings& settings, calibration::Joint axis);

/// Ignores a line that is not a setting.
void add_setting(Settings& settings, std::string_view line);
/// Why these settings do not suit the calibration, and the remedy, in full sentences. Empty if they
/// do.
[[nodiscard]] std::string settings_fault(const Settings& settings,
                                         const calibration::Calibration& calibration);

}  // namespace ajeeb::controllers::grbl
