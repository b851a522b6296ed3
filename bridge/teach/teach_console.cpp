#include "bridge/teach/teach_console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "bridge/platform/terminal.hpp"
#include "bridge/teach/keys.hpp"
#include "calibration/file/writer.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::teach {
namespace {

using platform::BackgroundReader;
using Action = host::TeachAction::Kind;

/// For each joint: the key that lessens its value, and the one that adds.
constexpr std::string_view jog_keys = "adswfrtyuiop";
constexpr std::array<std::string_view, 3> other_jog_keys = {", left right", ", down up",
                                                            ", PgDn PgUp"};
constexpr std::string_view erase_line = "\r\033[K";

}  // namespace

TeachConsole::TeachConsole(platform::EventLoop& loop, TeachSession& session)
    : loop_(loop),
      session_(session),
      teacher_(session.teacher()),
      lesson_(teacher_.lesson()),
      repeat_guard_(loop),
      terminal_(platform::take_single_keys(loop)),
      input_(loop, BackgroundReader::standard_input,
             {[this](const std::string& bytes) { on_bytes(bytes); },
              [this](const std::string&) { input_ended_ = true; }},
             BackgroundReader::Unit::bytes) {}

void TeachConsole::run() {
  print_keys();
  // Without a terminal, nobody is there to plug the arm in.
  const auto hopeless = [this] { return !terminal_ && !teacher_.fault().empty(); };
  while (await_arm() && !hopeless()) {
    const bool paused = teacher_.paused();
    woken_ = woken_ || !paused;
    prompt();
    loop_.run_until([&] { return !keys_.empty() || input_ended_ || teacher_.paused() != paused; });
    if (terminal_) std::cout << erase_line << std::flush;
    if (teacher_.paused() != paused) continue;
    const std::optional<char> key = next_key();
    if (!key || key == 'q') break;
    try {
      execute(*key);
    } catch (const std::runtime_error& error) {
      std::cout << "Not done: " << error.what() << ".\n";
    }
  }
  leave();
  if (hopeless()) throw std::runtime_error(teacher_.fault());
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
    if (!terminal_ || !teacher_.moving() || key == 'q') {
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

// A key that bounces or is held down must not accept a step that nobody has read.
bool TeachConsole::is_repeated_enter(char key) {
  constexpr platform::Milliseconds time_to_read_a_step{600};
  if (!terminal_ || key != '\n') {
    repeat_guard_.cancel();
    return false;
  }
  const bool is_repeat = repeat_guard_.running();
  repeat_guard_.start(time_to_read_a_step, [] {});
  return is_repeat;
}

void TeachConsole::execute(char key) {
  if (is_repeated_enter(key)) return;
  if (key == ' ') return stop();
  if (teacher_.paused()) {
    if (key == '\n') session_.resume();
    return;
  }
  const std::vector<double> sizes = teacher_.step_sizes();
  if (key >= '1' && std::cmp_less(key - '1', sizes.size())) {
    step_ = sizes[static_cast<std::size_t>(key - '1')];
  } else if (const std::optional<host::TeachAction> action = action_for(key)) {
    if (const std::string warning = teacher_.act(*action); !warning.empty())
      std::cout << warning << '\n';
  } else {
    print_keys();
  }
}

std::optional<host::TeachAction> TeachConsole::action_for(char key) {
  if (const std::size_t index = jog_keys.find(key);
      index / 2 < lesson_.draft().values.joint_count())
    return host::TeachAction{Action::jog, index / 2, index % 2 == 0 ? -step_ : step_};
  switch (key) {
    case 'z': return {{.kind = Action::jog_claw, .by = -step_}};
    case 'x': return {{.kind = Action::jog_claw, .by = step_}};
    case 'c': return {{Action::toggle_claw}};
    case '\n': return {{Action::accept}};
    case 'n': return {{Action::pass_over}};
    case 'v': return {{Action::trust_fit}};
    case 'b': return {{Action::go_back}};
    case 'g': return {{.kind = Action::go_to, .name = read_name()}};
    case 'm': return {{Action::test_move}};
    default: return std::nullopt;
  }
}

bool TeachConsole::await_arm() {
  const auto stop_typed = [this] {
    return std::find(keys_.begin(), keys_.end(), ' ') != keys_.end();
  };
  if (terminal_ && teacher_.moving()) {
    if (stop_typed()) stop();
    std::erase_if(keys_, [](char key) { return key != 'q'; });
  }
  return loop_.run_until([this] { return !teacher_.moving(); });
}

void TeachConsole::print_keys() const {
  const calibration::Calibration& values = lesson_.draft().values;
  const auto print = [](const std::string& keys, std::string_view purpose) {
    std::cout << fmt::format("  {:<18}{}\n", keys, purpose);
  };
  std::cout << "Keys:\n";
  for (calibration::Joint joint = 0; joint < values.joint_count(); ++joint) {
    print(fmt::format("{} {}{}", jog_keys[2 * joint], jog_keys[2 * joint + 1],
                      joint < other_jog_keys.size() ? other_jog_keys.at(joint) : ""),
          values.name_of(joint));
  }
  if (!values.has_switched_gripper()) print("z x", "claw");
  print("c", "try a grip");
  const calibration::Mechanism& mechanism = *values.mechanism;
  for (std::size_t index = 0; index < mechanism.jog_steps.size(); ++index) {
    print(std::to_string(index + 1),
          fmt::format("move by {:g} {}", mechanism.jog_steps[index], mechanism.joint_unit));
  }
  print("Enter", "accept, save, and go on");
  print("n", "pass over this step");
  if (mechanism.fit_trust == calibration::FitTrust::good)
    print("v", "pass over all the fitted squares");
  print("b", "go back a step");
  print("g", "go to a step by name, such as e4 or white bin");
  print("Space", "STOP");
  print("q", "leave; the same command resumes");
}

std::string TeachConsole::pause_text() const {
  const std::string cause = robot::sentences({session_.halt_text(), teacher_.fault()});
  const std::string first = woken_ ? "The arm is stopped. Stand clear."
                                   : "Take the pieces off the board and stand clear.";
  return robot::sentences(
      {cause, cause.empty() || !woken_ ? first : "", "Enter " + teacher_.resumption()});
}

void TeachConsole::prompt() {
  std::string text = teacher_.paused() ? pause_text() : lesson_.instruction();
  if (!teacher_.paused() && !lesson_.teach_step()) {
    if (lesson_.is_finished()) text += " For a test move, stand a pawn on b2 and press 'm'.";
    if (!lesson_.problems().empty())
      text += " First mend this: " + lesson_.problems().front().text + ".";
    text += " 'g' goes over a step again, and 'q' leaves.";
  }
  if (std::exchange(prompted_, text) != text) std::cout << '\n' << text << std::endl;
  if (!terminal_ || teacher_.paused()) return;
  const auto& [pose, claw] = lesson_.full_pose();
  const calibration::Calibration& values = lesson_.draft().values;
  std::cout << values.describe(pose)
            << (values.has_switched_gripper() ? "" : fmt::format(", claw {:g}", claw))
            << fmt::format(", by {:g}", step_) << std::flush;
}

void TeachConsole::leave() {
  std::string failure;
  try {
    teacher_.conclude();
  } catch (const std::runtime_error& error) {
    failure = error.what();
    std::cout << "NOT SAVED: " << failure << ". So that it is not lost, here it is:\n"
              << to_json(lesson_.draft());
  }
  if (!loop_.interrupted()) {
    teacher_.park();
    await_arm();
  }
  if (teacher_.moving()) stop();
  if (!failure.empty()) throw std::runtime_error("the calibration is not saved");
}

}  // namespace ajeeb::teach
