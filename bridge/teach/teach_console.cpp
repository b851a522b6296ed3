#include "bridge/teach/teach_console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "bridge/platform/terminal.hpp"
#include "bridge/teach/keys.hpp"
#include "calibration/writer.hpp"

namespace ajeeb::teach {
namespace {

using platform::BackgroundReader;

constexpr std::string_view key_help = R"(Keys:
  a d, left right   base        Enter   accept, save, and go on
  s w, down up      reach       n       pass over this step
  f r, PgDn PgUp    height      b       go back a step
  z x               claw        g       go to a step by name, such as e4 or white bin
  c                 try a grip  Space   STOP
  1 2 3             by 0.5, 2 or 10 degrees      q   leave; the same command resumes)";

/// For each joint of a pose and then the claw: the key that lessens its angle, and the one that
/// adds.
constexpr std::string_view jog_keys = "adswfrzx";
constexpr std::array<calibration::Degrees, 3> step_sizes = {0.5, 2, 10};
constexpr std::string_view erase_line = "\r\033[K";

}  // namespace

TeachConsole::TeachConsole(platform::EventLoop& loop, TeachSession& session,
                           calibration::Lesson& lesson, DraftFile& file,
                           const calibration::Draft& loaded)
    : loop_(loop),
      session_(session),
      jog_controller_(session.jog_controller()),
      lesson_(lesson),
      file_(file),
      on_disk_(to_json(loaded)),
      terminal_(platform::take_single_keys(loop)),
      input_(loop, BackgroundReader::standard_input,
             {[this](const std::string& bytes) { on_bytes(bytes); },
              [this](const std::string&) { input_ended_ = true; }},
             BackgroundReader::Unit::bytes) {}

void TeachConsole::run() {
  std::cout << key_help << '\n';
  aim(JogController::Way::lifted);
  // Without a terminal, nobody is there to plug the arm in.
  const auto hopeless = [this] { return !terminal_ && !jog_controller_.fault().empty(); };
  while (await_arm() && !hopeless()) {
    notice_pause();
    prompt();
    loop_.run_until(
        [this] { return !keys_.empty() || input_ended_ || jog_controller_.paused() != paused_; });
    if (terminal_) std::cout << erase_line << std::flush;
    if (jog_controller_.paused() != paused_) continue;
    const std::optional<char> key = next_key();
    if (!key || key == 'q') break;
    try {
      execute(*key);
    } catch (const std::runtime_error& error) {
      std::cout << "Not done: " << error.what() << ".\n";
    }
  }
  leave();
  if (hopeless()) throw std::runtime_error(jog_controller_.fault());
}

// Where the arm was going may be why it was stopped.
void TeachConsole::notice_pause() {
  if (std::exchange(paused_, jog_controller_.paused()) || !paused_) return;
  lesson_.lift();
  aim(JogController::Way::lifted);
}

void TeachConsole::stop() {
  try {
    session_.stop();
  } catch (const std::runtime_error& error) {
    std::cout << "The stop is not saved: " << error.what() << ".\n";
  }
}

// A key that is held down must not run on, and nothing is accepted before it can have been seen.
void TeachConsole::on_bytes(const std::string& bytes) {
  for (const char key : to_keys(bytes)) {
    if (!terminal_ || !jog_controller_.moving() || key == 'q') {
      keys_.push_back(key);
    } else if (key == ' ') {
      stop();
    }
  }
}

std::optional<char> TeachConsole::next_key() {
  if (!loop_.run_until([this] { return !keys_.empty() || input_ended_; }) || keys_.empty())
    return std::nullopt;
  const char key = keys_.front();
  keys_.pop_front();
  return key;
}

std::string TeachConsole::read_name() {
  constexpr char erase_key = 0x7F;
  std::string name;
  while (true) {
    if (terminal_) std::cout << erase_line << "Go to: " << name << std::flush;
    const char key = next_key().value_or('\n');
    if (key == '\n') break;
    if (key == erase_key || key == '\b') {
      if (!name.empty()) name.pop_back();
    } else if (key >= ' ') {
      name += key;
    }
  }
  if (terminal_) std::cout << erase_line;
  return name;
}

void TeachConsole::execute(char key) {
  if (key == ' ') return stop();
  if (jog_controller_.paused()) {
    if (key == '\n') session_.resume();
    return notice_pause();
  }
  if (try_jog(key)) return aim(JogController::Way::shortest);
  switch (key) {
    case '1':
    case '2':
    case '3': step_ = step_sizes.at(static_cast<std::size_t>(key - '1')); return;
    case '\n':
      if (const std::string warning = lesson_.accept(); !warning.empty())
        std::cout << "This looks wrong: " << warning << ". 'b' or 'g' goes back.\n";
      break;
    case 'n': lesson_.pass_over(); break;
    case 'b': lesson_.go_back(); break;
    case 'g': lesson_.go_to(read_name()); break;
    default: std::cout << key_help << '\n'; return;
  }
  save();
  aim(JogController::Way::lifted);
}

bool TeachConsole::try_jog(char key) {
  if (key == 'c') {
    lesson_.toggle_claw();
    return true;
  }
  const std::size_t index = jog_keys.find(key);
  if (index == std::string_view::npos) return false;
  const calibration::Degrees by = index % 2 == 0 ? -step_ : step_;
  if (index / 2 < calibration::pose_joints.size()) {
    lesson_.jog(calibration::pose_joints.at(index / 2), by);
  } else {
    lesson_.jog_claw(by);
  }
  return true;
}

void TeachConsole::aim(JogController::Way way) {
  jog_controller_.recalibrate(lesson_.values_in_force());
  jog_controller_.aim(lesson_.full_pose(), way);
}

bool TeachConsole::save() {
  const std::string json = to_json(lesson_.draft());
  if (json == on_disk_) return true;
  try {
    file_.save(lesson_.draft());
    on_disk_ = json;
    return true;
  } catch (const std::runtime_error& error) {
    std::cout << "NOT SAVED: " << error.what() << ". It is tried again at each step.\n";
    return false;
  }
}

bool TeachConsole::await_arm() {
  const auto stop_typed = [this] {
    return std::find(keys_.begin(), keys_.end(), ' ') != keys_.end();
  };
  if (terminal_ && jog_controller_.moving()) {
    if (stop_typed()) stop();
    std::erase_if(keys_, [](char key) { return key != 'q'; });
  }
  return loop_.run_until([this] { return !jog_controller_.moving(); });
}

void TeachConsole::prompt() {
  const calibration::Pose& rest = lesson_.draft().values.rest;
  const std::string text =
      jog_controller_.paused()
          ? fmt::format(
                "Take the pieces off the board and stand clear. Enter sends the arm to "
                "its rest pose, base {:g}, reach {:g}, height {:g}; servos that were "
                "off jump there at full speed.",
                rest.base, rest.reach, rest.height)
          : lesson_.instruction() +
                (lesson_.teach_step() ? "" : " 'g' goes over a step again, and 'q' leaves.");
  if (std::exchange(prompted_, text) != text) std::cout << '\n' << text << std::endl;
  if (!terminal_ || jog_controller_.paused()) return;
  const auto& [pose, claw] = lesson_.full_pose();
  std::cout << fmt::format("base {:g}  reach {:g}  height {:g}  claw {:g}  by {:g}", pose.base,
                           pose.reach, pose.height, claw, step_)
            << std::flush;
}

void TeachConsole::leave() {
  if (!save()) std::cout << "So that it is not lost, here it is:\n" << to_json(lesson_.draft());
  if (!loop_.interrupted()) {
    const calibration::Calibration& values = lesson_.draft().values;
    jog_controller_.recalibrate(values);
    jog_controller_.aim({values.rest, values.claw_open}, JogController::Way::lifted);
    await_arm();
  }
  if (jog_controller_.moving()) stop();
  if (to_json(lesson_.draft()) != on_disk_)
    throw std::runtime_error("the calibration is not saved");
}

}  // namespace ajeeb::teach
