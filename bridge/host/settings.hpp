#pragma once

#include <array>
#include <boost/describe.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bridge/platform/command.hpp"
#include "bridge/sensor/sensor_settings.hpp"

namespace ajeeb::host {

inline constexpr std::string_view simulated_port = "sim";
inline constexpr std::string_view no_port = "none";

enum class ArmPlays : std::uint8_t { both, engine };
BOOST_DESCRIBE_ENUM(ArmPlays, both, engine)
inline constexpr std::array<std::string_view, 2> arm_plays_names = {"both", "engine"};

/// Which arm serves the table. Paths are absolute.
struct ArmSettings {
  std::string port{simulated_port};
  std::string calibration;  ///< Empty if nobody has chosen one.
  int speed_percent = 100;
  int simulation_speed = 0;  ///< Times real time; 0 is as fast as it can run.

  [[nodiscard]] bool simulated() const { return port == simulated_port; }
  [[nodiscard]] bool absent() const { return port == no_port; }
  [[nodiscard]] bool real() const { return !simulated() && !absent(); }
  /// Empty unless the arm is real.
  [[nodiscard]] std::string device() const { return real() ? port : ""; }
  bool operator==(const ArmSettings&) const = default;
};
BOOST_DESCRIBE_STRUCT(ArmSettings, (), (port, calibration, speed_percent, simulation_speed))

/// What is in force at a table.
struct Settings {
  ArmSettings arm;
  ArmPlays arm_plays = ArmPlays::both;
  platform::Command engine;
  sensor::SensorSettings sensor;
  std::map<std::string, platform::Command> opponents;  ///< More engines, by the names people see.
};
BOOST_DESCRIBE_STRUCT(Settings, (), (arm, arm_plays, engine, sensor, opponents))

/// What a user has stated. The rest is left to a running table, or to the defaults.
struct RequestedSettings {
  std::optional<std::string> port;
  std::optional<std::string> calibration;
  std::optional<int> speed_percent;
  std::optional<int> simulation_speed;
  std::optional<ArmPlays> arm_plays;
  std::optional<platform::Command> engine;
  std::optional<sensor::SensorSettings> sensor;
  std::map<std::string, platform::Command> opponents;

  /// The settings of a new table.
  [[nodiscard]] Settings settings() const;
  /// What a table with `in_force` cannot grant, in words; empty if nothing.
  [[nodiscard]] std::string conflict_with(const Settings& in_force) const;
};

/// A port or a calibration as a user names it, made to mean the same from any folder.
[[nodiscard]] std::string locate_port(const std::string& port, const std::string& folder);
[[nodiscard]] std::string locate_calibration(const std::string& name, const std::string& folder);

}  // namespace ajeeb::host
