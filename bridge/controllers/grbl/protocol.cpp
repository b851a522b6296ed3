#include "bridge/controllers/grbl/protocol.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/text/words.hpp"

namespace ajeeb::controllers::grbl {
namespace {

std::optional<double> to_number(std::string_view word) {
  double number = 0;
  const auto [end, error] =
      std::from_chars(word.data(), word.data() + word.size(), number, std::chars_format::fixed);
  if (error != std::errc() || end != word.data() + word.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

std::optional<calibration::Pose> parse_position(std::string_view field) {
  constexpr std::string_view name = "MPos:";
  if (!field.starts_with(name)) return std::nullopt;
  const std::vector<std::string_view> words = text::split(field.substr(name.size()), ',');
  calibration::Pose pose;
  for (calibration::Joint axis = 0; axis < 3; ++axis) {
    const auto number = axis < words.size() ? to_number(words[axis]) : std::nullopt;
    if (!number) return std::nullopt;
    pose[axis] = *number;
  }
  return pose;
}

}  // namespace

std::optional<Report> parse_report(std::string_view line) {
  using State = Report::State;
  static const std::map<std::string_view, State> states = {
      {"Idle", State::idle},     {"Run", State::moving},     {"Jog", State::moving},
      {"Home", State::moving},   {"Hold:1", State::slowing}, {"Door:2", State::slowing},
      {"Door:3", State::moving}, {"Hold:0", State::held},    {"Door:0", State::held},
      {"Door:1", State::held},   {"Check", State::held},     {"Sleep", State::held},
      {"Alarm", State::alarm},   {"Run:1", State::slowing},  {"Door:4", State::moving},
      {"Tool", State::held}};
  if (!line.starts_with('<') || !line.ends_with('>')) return std::nullopt;
  const std::vector<std::string_view> fields = text::split(line.substr(1, line.size() - 2), '|');
  if (fields.size() < 2) return std::nullopt;
  // grblHAL adds a number to some states, as in "Alarm:11" and "Run:2".
  auto state = states.find(fields[0]);
  if (state == states.end()) state = states.find(fields[0].substr(0, fields[0].find(':')));
  if (state == states.end()) return std::nullopt;
  return Report{state->second, parse_position(fields[1]), state->first == "Home"};
}

bool is_welcome(std::string_view line) {
  return line.find("Grbl ") != std::string_view::npos ||
         line.find("GrblHAL ") != std::string_view::npos;
}

// FluidNC writes "ERR: " between the two parts.
bool asks_for_reset(std::string_view line) {
  return line.starts_with("[MSG:") && line.ends_with("Reset to continue]");
}

std::optional<int> parse_code(std::string_view line, std::string_view kind) {
  if (!line.starts_with(kind) || !line.substr(kind.size()).starts_with(':')) return std::nullopt;
  const auto code = text::to_integer(line.substr(kind.size() + 1));
  return code && *code > 0 && *code < 256 ? std::optional(static_cast<int>(*code)) : std::nullopt;
}

std::string describe_alarm(int code) {
  const std::map<int, std::string_view> causes = {
      {1, "a limit switch has closed"},
      {2, "a target is beyond the travel of an axis"},
      {3, "it was reset while moving"},
      {6, "it was reset while homing"},
      {7, "its safety door opened while homing"},
      {8, "a limit switch stays closed. Check the wiring, $5 and $27"},
      {9, "an axis has not found its limit switch. Check the wiring, $23 and the axis's travel"}};
  return fmt::format("GRBL has raised alarm {}{}{}.", code, causes.contains(code) ? ": " : "",
                     causes.contains(code) ? causes.at(code) : "");
}

bool homes_downwards(const Settings& settings, calibration::Joint axis) {
  return std::fmod(settings.at(homing_directions_setting), 2 << axis) >= (1 << axis);
}

double travel_of(const Settings& settings, calibration::Joint axis) {
  return settings.at(travel_of_x_setting + static_cast<int>(axis));
}

void add_setting(Settings& settings, std::string_view line) {
  const std::size_t equals = line.find('=');
  if (!line.starts_with('$') || equals == std::string_view::npos) return;
  const auto number = text::to_integer(line.substr(1, equals - 1));
  const auto value = to_number(line.substr(equals + 1));
  if (number && value && *number >= 0 && *number < 256)
    settings[static_cast<int>(*number)] = *value;
}

std::string settings_fault(const Settings& settings, const calibration::Calibration& calibration) {
  constexpr calibration::Joint z_axis = 2;
  for (const int number : {10, 13, 22, 23, 32, 130, 131, 132}) {
    if (!settings.contains(number))
      return fmt::format(
          "The board has no setting ${}. Flash GRBL 1.1, grblHAL or a recent FluidNC onto it.",
          number);
  }
  if (std::fmod(settings.at(22), 2) == 0)
    return "GRBL has homing turned off. Install limit switches, and set $22=1.";
  if (calibration.joint_count() > z_axis && homes_downwards(settings, z_axis))
    return "Z homes at its negative end. It must home at the top, and up must be positive. "
           "Check $3 and $23.";
  if (std::fmod(settings.at(10), 2) == 0)
    return "GRBL does not report machine coordinates. Set $10=1.";
  if (settings.at(13) != 0) return "GRBL reports in inches. Set $13=0.";
  if (settings.at(32) != 0 && calibration.gripper.output == calibration::Gripper::Output::spindle)
    return "GRBL is in laser mode, and would drop the piece at every pause. Set $32=0.";
  for (calibration::Joint axis = 0; axis < calibration.joint_count(); ++axis) {
    if (const double stated = calibration.sizes.travel(axis); stated > travel_of(settings, axis)) {
      return fmt::format(
          "The calibration has a travel of {:g} mm in {}, but GRBL's ${} is {:g}. Correct one of "
          "them.",
          stated, calibration.name_of(axis), travel_of_x_setting + axis, travel_of(settings, axis));
    }
  }
  return "";
}

}  // namespace ajeeb::controllers::grbl
