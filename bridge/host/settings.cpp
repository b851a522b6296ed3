#include "bridge/host/settings.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "bridge/platform/paths.hpp"
#include "bridge/platform/serial_port.hpp"
#include "calibration/file/reader.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::host {
namespace {

using platform::same_file;

std::string in_folder(const std::string& name, const std::string& folder) {
  return platform::path_from(folder, name).string();
}

}  // namespace

Settings RequestedSettings::settings() const {
  Settings chosen{.engine = engine ? *engine : platform::sibling_command("ajeeb")};
  chosen.arm.port = port.value_or(chosen.arm.port);
  chosen.arm.calibration = calibration.value_or(chosen.arm.calibration);
  chosen.arm.speed_percent = speed_percent.value_or(chosen.arm.speed_percent);
  chosen.arm.simulation_speed = simulation_speed.value_or(chosen.arm.simulation_speed);
  chosen.arm_plays = arm_plays.value_or(chosen.arm_plays);
  chosen.sensor = sensor.value_or(chosen.sensor);
  chosen.opponents = opponents;
  return chosen;
}

std::string RequestedSettings::conflict_with(const Settings& in_force) const {
  const ArmSettings& arm = in_force.arm;
  std::vector<std::string> conflicts;
  const auto note = [&](std::string_view what, const auto& actual, const auto& asked) {
    conflicts.push_back(fmt::format("its {} is '{}', not '{}'", what, actual, asked));
  };
  if (port && !same_file(*port, arm.port)) note("port", arm.port, *port);
  if (calibration && !same_file(*calibration, arm.calibration))
    note("calibration", arm.calibration, *calibration);
  if (speed_percent && speed_percent != arm.speed_percent)
    note("arm speed", arm.speed_percent, *speed_percent);
  if (simulation_speed && simulation_speed != arm.simulation_speed)
    note("simulation speed", arm.simulation_speed, *simulation_speed);
  if (engine && (!same_file(engine->program, in_force.engine.program) ||
                 engine->arguments != in_force.engine.arguments)) {
    note("engine", in_force.engine.text(), engine->text());
  }
  if (sensor &&
      (sensor->kind != in_force.sensor.kind || !same_file(sensor->source, in_force.sensor.source)))
    note("sensor", in_force.sensor.text(), sensor->text());
  for (const auto& [name, command] : opponents) {
    if (!in_force.opponents.contains(name))
      conflicts.push_back("it has no opponent " + text::quote(name));
  }
  if (conflicts.empty()) return "";
  return "another bridge is running this table, and " + text::join(conflicts, "; ") +
         ". Nothing was changed";
}

std::string locate_port(const std::string& port, const std::string& folder) {
  if (port.empty()) throw InputError("a port is a device, 'sim' or 'none', and cannot be empty");
  if (std::string word = text::lower(port); word == simulated_port || word == no_port) return word;
  return platform::windows_port(port).value_or(in_folder(port, folder));
}

std::string locate_calibration(const std::string& name, const std::string& folder) {
  return name.empty() || name == calibration::default_name ? name : in_folder(name, folder);
}

}  // namespace ajeeb::host
