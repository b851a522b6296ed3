#include "bridge/controllers/grbl/simulated_grbl.hpp"

#include <fmt/core.h>

#include <set>

namespace ajeeb::controllers::grbl {
namespace {

using calibration::Joint;
using calibration::Pose;

constexpr Joint axes = 3;
constexpr double homing_feed = 6000;
constexpr int soft_limit = 2;
constexpr int homing_required = 11;
constexpr double pull_off = 1;
constexpr double frame_seconds =
    std::chrono::duration<double>(robot::SimulatedRobot::frame_period).count();

/// The words of a line of G-code.
struct Block {
  std::set<int> g_codes;
  std::set<int> m_codes;
  std::map<char, double> values;
};

/// Nothing if a letter has no number.
std::optional<Block> parse_block(const std::string& line) {
  Block block;
  for (std::size_t at = 0; at < line.size();) {
    const char letter = line[at++];
    const std::size_t end = std::min(line.find_first_not_of("+-.0123456789", at), line.size());
    if (end == at) return std::nullopt;
    const double value = std::strtod(line.substr(at, end - at).c_str(), nullptr);
    at = end;
    if (letter == 'G' || letter == 'M') {
      (letter == 'G' ? block.g_codes : block.m_codes)
          .insert(static_cast<int>(std::clamp(value, 0., 999.)));
    } else {
      block.values[letter] = value;
    }
  }
  return block;
}

}  // namespace

SimulatedGrbl::SimulatedGrbl(platform::Scheduler& scheduler, const Setup& setup)
    : SimulatedRobot(scheduler, setup) {
  bool is_stock = true;
  for (Joint axis = 0; axis < calibration().joint_count(); ++axis) {
    const auto [least, most] = calibration().range_of(axis);
    is_stock = is_stock && least >= -calibration().sizes.travel(axis) && most <= 0;
  }
  install(is_stock ? Firmware::grbl : Firmware::fluid_nc, 0);
}

void SimulatedGrbl::install(Firmware firmware, int homing_directions) {
  const bool is_hal = firmware == Firmware::grbl_hal;
  firmware_ = firmware;
  // grblHAL keeps those options in the further bits of $10 and $22.
  settings = {{10, is_hal ? 7679 : 1},
              {13, 0},
              {20, 1},
              {22, is_hal ? 13 : 1},
              {homing_directions_setting, homing_directions},
              {32, 0}};
  if (firmware != Firmware::fluid_nc) settings[pull_off_setting] = pull_off;
  for (Joint axis = 0; axis < axes; ++axis) {
    settings[travel_of_x_setting + static_cast<int>(axis)] =
        std::max(calibration().sizes.travel(axis), 10.);
    const double from_home = axis < 2 ? travel_of(settings, axis) / 8 : 0;
    position_[axis] =
        homed_position(axis) + (homes_downwards(settings, axis) ? from_home : -from_home);
  }
  origin_ = position_;
  mode_ = Mode::locked;
  alarm_ = homing_required;
}

double SimulatedGrbl::homed_position(Joint axis) const {
  const bool downwards = homes_downwards(settings, axis);
  if (firmware_ == Firmware::grbl)
    return downwards ? pull_off - travel_of(settings, axis) : -pull_off;
  if (firmware_ != Firmware::fluid_nc) return 0;
  const auto [least, most] = calibration().range_of(axis);
  return downwards ? least : most;
}

std::pair<double, double> SimulatedGrbl::soft_limits(Joint axis) const {
  const double travel = travel_of(settings, axis);
  if (firmware_ == Firmware::grbl) return {-travel, 0};
  const double home = homed_position(axis);
  return homes_downwards(settings, axis) ? std::pair(home, home + travel)
                                         : std::pair(home - travel, home);
}

void SimulatedGrbl::say_message(std::string_view level, std::string_view text) {
  say(firmware_ == Firmware::fluid_nc ? fmt::format("[MSG:{}: {}]", level, text)
                                      : fmt::format("[MSG:{}]", text));
}

robot::SimulatedRobot::Outputs SimulatedGrbl::outputs() const {
  const bool is_on =
      calibration().gripper.output == calibration::Gripper::Output::coolant ? coolant_ : spindle_;
  return {position_[0], position_[1], position_[2], is_on ? 1. : 0.};
}

std::optional<calibration::FullPose> SimulatedGrbl::full_pose() const {
  return calibration::FullPose{position_, outputs()[3]};
}

bool SimulatedGrbl::is_moving() const {
  return mode_ != Mode::held && (mode_ == Mode::alarming || !moves_.empty() || dwell_left_);
}

void SimulatedGrbl::receive(char byte) {
  if (mode_ == Mode::alarming) return;
  if (byte == soft_reset) return reset();
  const bool is_deaf = mode_ == Mode::homing || mode_ == Mode::critical;
  if (byte == status_query) {
    if (!is_deaf || reports_at_any_time()) report();
  } else if (byte == feed_hold) {
    hold();
  } else if (byte == cycle_start) {
    if (mode_ == Mode::held) mode_ = Mode::running;
  } else if (byte > ' ' || byte == '\n') {
    received_ += byte;
  }
  take_lines();
}

void SimulatedGrbl::report() {
  const std::string alarm =
      firmware_ == Firmware::grbl_hal ? fmt::format("Alarm:{}", alarm_) : "Alarm";
  const std::map<Mode, std::string_view> names = {{Mode::running, moves_.empty() ? "Idle" : "Run"},
                                                  {Mode::slowing, "Hold:1"},
                                                  {Mode::held, "Hold:0"},
                                                  {Mode::homing, "Home"},
                                                  {Mode::locked, alarm},
                                                  {Mode::critical, alarm}};
  say(fmt::format("<{}|MPos:{:.3f},{:.3f},{:.3f}|FS:0,0>", names.at(mode_),
                  position_[0] - origin_[0], position_[1] - origin_[1], position_[2] - origin_[2]));
}

void SimulatedGrbl::hold() {
  if (mode_ != Mode::running) return;
  mode_ = moves_.empty() ? Mode::held : Mode::slowing;
  frames_left_ = 3;
}

void SimulatedGrbl::reset() {
  owes_answer_ = owes_answer_ || dwell_left_ || mode_ == Mode::homing;
  if (!moves_.empty() && mode_ != Mode::held) return raise_alarm(mode_ == Mode::homing ? 6 : 3);
  mode_ = mode_ == Mode::locked || mode_ == Mode::critical ? Mode::locked : Mode::running;
  start_afresh();
}

void SimulatedGrbl::raise_alarm(int code) {
  say(fmt::format("ALARM:{}", code));
  alarm_ = code;
  mode_ = Mode::alarming;
  frames_left_ = 25;
  moves_.clear();
  coolant_ = spindle_ = false;
  board().let_fall();
}

void SimulatedGrbl::start_afresh() {
  if (std::exchange(owes_answer_, false)) say("ok");
  moves_.clear();
  received_.clear();
  dwell_left_.reset();
  coolant_ = spindle_ = false;
  board().let_fall();
  feed_ = 0;
  say("");
  std::string greeting = "Grbl 1.1h ['$' for help]";
  if (firmware_ == Firmware::grbl_hal) greeting = "GrblHAL 1.1f ['$' or '$HELP' for help]";
  if (firmware_ == Firmware::fluid_nc) greeting = "Grbl 4.0 [FluidNC v4.0.0 (wifi) '$' for help]";
  say(greeting);
  if (mode_ == Mode::locked) say_message("INFO", "'$H'|'$X' to unlock");
  observe();
}

void SimulatedGrbl::restart() {
  mode_ = Mode::locked;
  alarm_ = homing_required;
  origin_ = position_;
  owes_answer_ = false;
  start_afresh();
}

void SimulatedGrbl::take_lines() {
  while ((mode_ == Mode::running || mode_ == Mode::locked) && !dwell_left_ &&
         received_.find('\n') != std::string::npos) {
    const std::string line = received_.substr(0, received_.find('\n'));
    received_.erase(0, line.size() + 1);
    const bool is_gcode = !line.empty() && line.front() != '$';
    if (const auto answer = is_gcode ? execute_gcode(line) : execute_command(line)) say(*answer);
  }
}

std::optional<std::string> SimulatedGrbl::execute_command(const std::string& line) {
  if (line == "$G") {
    say(fmt::format("[GC:G1 G54 G17 G21 G90 G94 {} {} T0 F{:.0f} S0]", spindle_ ? "M3" : "M5",
                    coolant_ ? "M8" : "M9", feed_));
  } else if (line == "$$" || line == "$H") {
    if (!moves_.empty()) return "error:8";
    if (line == "$H") {
      mode_ = Mode::homing;
      moves_ = {{{position_[0], position_[1], homed_position(2)}, homing_feed},
                {{homed_position(0), homed_position(1), homed_position(2)}, homing_feed}};
      return std::nullopt;
    }
    for (const auto& [number, value] : settings) say(fmt::format("${}={:g}", number, value));
  } else if (!line.empty()) {
    return "error:3";
  }
  return "ok";
}

std::optional<std::string> SimulatedGrbl::execute_gcode(const std::string& line) {
  if (mode_ == Mode::locked) return "error:9";
  const std::optional<Block> block = parse_block(line);
  if (!block) return "error:2";
  const auto& [g_codes, m_codes, values] = *block;
  if (!std::ranges::includes(std::set{1, 4, 21, 53, 90, 94}, g_codes) ||
      !std::ranges::includes(std::set{3, 5, 8, 9}, m_codes))
    return "error:20";

  if (values.contains('F')) feed_ = values.at('F');
  coolant_ = (coolant_ || m_codes.contains(8)) && !m_codes.contains(9);
  spindle_ = (spindle_ || m_codes.contains(3)) && !m_codes.contains(5);
  if (g_codes.contains(4)) {
    if (!values.contains('P')) return "error:28";
    dwell_left_ = values.at('P');
    return std::nullopt;
  }
  if (!g_codes.contains(1)) return "ok";
  Pose target = moves_.empty() ? position_ : moves_.back().target;
  for (Joint axis = 0; axis < axes; ++axis) {
    if (values.contains("XYZ"[axis])) target[axis] = origin_[axis] + values.at("XYZ"[axis]);
  }
  return queue_move(target);
}

std::optional<std::string> SimulatedGrbl::queue_move(const Pose& target) {
  if (feed_ <= 0) return "error:22";
  for (Joint axis = 0; axis < axes; ++axis) {
    const double place = target[axis] - origin_[axis];
    if (const auto [least, most] = soft_limits(axis); place >= least && place <= most) continue;
    raise_alarm(soft_limit);
    owes_answer_ = true;
    return std::nullopt;
  }
  moves_.push_back({target, feed_});
  return "ok";
}

void SimulatedGrbl::advance_move() {
  const auto [target, feed] = moves_.front();
  const double left =
      std::hypot(target[0] - position_[0], target[1] - position_[1], target[2] - position_[2]);
  const double step = feed / 60 * frame_seconds / (mode_ == Mode::slowing ? 2 : 1);
  position_ = left <= step ? target : between(position_, target, step / left);
  if (left <= step) moves_.pop_front();
}

void SimulatedGrbl::advance_frame() {
  if (mode_ == Mode::alarming) {
    if (--frames_left_ > 0) return;
    mode_ = alarm_ == soft_limit ? Mode::critical : Mode::locked;
    return mode_ == Mode::critical ? say_message("ERR", "Reset to continue") : start_afresh();
  }
  if (!moves_.empty()) {
    advance_move();
  } else if (dwell_left_ && (*dwell_left_ -= frame_seconds) <= 0) {
    dwell_left_.reset();
    say("ok");
  }
  if (mode_ == Mode::slowing && (--frames_left_ == 0 || moves_.empty())) mode_ = Mode::held;
  if (mode_ == Mode::homing && moves_.empty()) {
    mode_ = Mode::running;
    origin_ = {};
    say("ok");
  }
  take_lines();
}

}  // namespace ajeeb::controllers::grbl
