#include "bridge/cli/context.hpp"

#include "bridge/host/status.hpp"
#include "bridge/platform/log.hpp"
#include "bridge/platform/paths.hpp"
#include "bridge/sensor/table/sensor_table.hpp"
#include "calibration/file/reader.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::cli {
namespace {

constexpr int fastest_simulation = 1000;

/// `read` takes the text and its folder, and throws InputError.
template <class Read>
auto read_value(const CommandLine& line, const std::string& option, Read read)
    -> std::optional<decltype(read("", ""))> {
  const auto value = line.value(option);
  if (!value) return std::nullopt;
  try {
    return read(value->text, value->folder);
  } catch (const InputError& error) {
    value->refuse(error.what());
  }
}

platform::Command parse_engine(const std::string& text, const std::string& folder) {
  platform::Command command = platform::parse_command(text, folder);
  if (platform::is_this_program(command)) throw InputError("the bridge cannot be its own engine");
  return command;
}

std::filesystem::path locate_folder(const std::string& name, const std::string& folder) {
  if (name.empty()) throw InputError("it cannot be empty");
  return platform::path_from(folder, name);
}

std::optional<sensor::SensorSettings> read_sensor(const CommandLine& line) {
  // A GUI may name the port later, in an option.
  const host::ArmSettings arm{read_port(line).value_or(host::ArmSettings().port)};
  const bool needs_port =
      !line.command().empty() && line.command() != "status" && line.command() != "arm";
  auto chosen = read_value(line, "sensor", [&](const std::string& text, const std::string& folder) {
    sensor::SensorSettings settings = sensor::parse_sensor(text, folder);
    if (uses_arm_port(settings) && !arm.real() && needs_port)
      throw InputError(
          "this sensor is read through the arm's port, so name that with --port. With no arm, "
          "use " +
          settings.kind + ":DEVICE");
    adapt_to_arm(settings, arm.device());
    return settings;
  });
  const sensor::SensorKind* const kind = chosen ? kind_of(*chosen) : nullptr;
  const std::optional<std::string> corners = read_corners(line);
  if (corners && kind != nullptr && kind->has_corners) {
    chosen.value().corners = *corners;
  } else if (corners && !line.value("corners")->in_file) {
    line.value("corners")->refuse("it goes with --sensor camera:SOURCE");
  }
  return chosen;
}

std::map<std::string, platform::Command> read_opponents(const CommandLine& line) {
  constexpr std::size_t most_opponents = 8;
  std::map<std::string, platform::Command> opponents;
  if (line.command() != "play" && line.command() != "serve") return opponents;
  for (const CommandLine::Value& given : line.all("opponent")) {
    const std::size_t equals = given.text.find('=');
    const std::string name(text::trim(std::string_view(given.text).substr(0, equals)));
    if (equals == std::string::npos || name.empty() ||
        name.find_first_of(" \t") != std::string::npos)
      given.refuse("it takes one word and a command, as in Stockfish=/usr/games/stockfish");
    if (opponents.contains(name)) given.refuse(text::quote(name) + " is given twice");
    if (opponents.size() == most_opponents) given.refuse("at most 8 may be given");
    try {
      opponents[name] =
          parse_engine(std::string(text::trim(given.text.substr(equals + 1))), given.folder);
    } catch (const InputError& error) {
      given.refuse(error.what());
    }
  }
  return opponents;
}

host::RequestedSettings read_requested_settings(const CommandLine& line) {
  host::RequestedSettings requested{
      .port = read_port(line),
      .calibration = read_value(line, "calibration", host::locate_calibration),
      .speed_percent = line.number("arm-speed", 1, 100),
      .engine = read_value(line, "engine", parse_engine),
      .sensor = read_sensor(line),
      .opponents = read_opponents(line)};
  if (const auto speed = line.value("sim-speed")) {
    requested.simulation_speed =
        speed->text == "max" ? 0 : line.number("sim-speed", 1, fastest_simulation);
  }
  if (const auto index = line.choice("arm-plays", host::arm_plays_names))
    requested.arm_plays = static_cast<host::ArmPlays>(*index);
  return requested;
}

}  // namespace

std::optional<std::string> read_port(const CommandLine& line) {
  return read_value(line, "port", host::locate_port);
}

std::optional<std::string> read_corners(const CommandLine& line) {
  return read_value(line, "corners", [](const std::string& text, const std::string& /*folder*/) {
    return sensor::to_text(sensor::parse_corners(text));
  });
}

std::filesystem::path read_state_folder(const CommandLine& line) {
  const auto named = read_value(line, "state-dir", locate_folder);
  return named ? *named : platform::default_state_folder();
}

Context::Context(const CommandLine& command_line)
    : line(command_line),
      requested(read_requested_settings(line)),
      folder(read_state_folder(line)) {}

void Context::join(host::Client& client) const {
  if (requested.calibration && !requested.calibration->empty()) {
    const calibration::Calibration values = calibration::load(*requested.calibration);
    if (requested.sensor) check_wiring(*requested.sensor, values);
  }
  client.join(requested.settings());
  const host::Settings& in_force = client.welcome().settings;
  if (const std::string conflict = requested.conflict_with(in_force); !conflict.empty())
    throw InputError(conflict);
  log::info(describe(in_force.arm));
}

void Context::let_arm_finish(host::Client& client) {
  if (client.host() == nullptr) return;
  client.ask(host::Watch{});
  client.await([](const host::Status& status) { return status.settled; });
}

}  // namespace ajeeb::cli
