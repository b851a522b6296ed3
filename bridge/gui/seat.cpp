#include "bridge/gui/seat.hpp"

#include <filesystem>
#include <set>

#include "bridge/host/host.hpp"
#include "bridge/platform/log.hpp"
#include "calibration/file.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::gui {
namespace {

constexpr platform::Milliseconds retry_period{50};
constexpr int retries = 20;

constexpr const char* port_option = "Arm Port";
constexpr const char* calibration_option = "Arm Calibration";
constexpr const char* plays_option = "Arm Plays";
constexpr const char* stop_option = "Arm Stop";
constexpr const char* resume_option = "Arm Resume";

stop::Button::Line button_in(const std::string& line) {
  using Line = stop::Button::Line;
  text::Words words(line);
  try {
    if (uci::read_verb(words) != uci::Verb::setoption) return Line::other;
    const std::string name = uci::parse_setoption(words).name;
    if (text::same_ignoring_case(name, stop_option)) return Line::stop;
    return text::same_ignoring_case(name, resume_option) ? Line::resume : Line::other;
  } catch (const InputError&) {
    return Line::other;
  }
}

/// Not every GUI shows buttons, so the terminal is named too.
std::string how_to_answer(const std::vector<robot::Notice>& notices) {
  std::set<robot::Answer> answers;
  for (const robot::Notice& notice : notices) {
    for (const robot::Answer answer : notice.answers()) answers.insert(answer);
  }
  if (answers.empty()) return "";
  answers.erase(robot::Answer::park);  // It has no button.
  std::vector<std::string> buttons;
  buttons.reserve(answers.size());
  for (const robot::Answer answer : answers)
    buttons.push_back("Arm " +
                      text::capitalised(std::string(text::name_in(robot::answer_names, answer))));
  return " (Type that after 'ajeeb-bridge' in a terminal" +
         (buttons.empty()
              ? ""
              : ", or press " + text::join(buttons, " or ") + " in the engine's options") +
         ".)";
}

std::string arm_plays_name(host::ArmPlays plays) {
  return std::string(text::name_in(host::arm_plays_names, plays));
}

std::map<std::string, std::string> option_values(const host::Settings& settings) {
  return {{port_option, settings.arm.port},
          {calibration_option, settings.arm.calibration},
          {plays_option, arm_plays_name(settings.arm_plays)}};
}

std::string without_arm(const std::string& cause) {
  return "The game goes on without the arm: " + cause + ".";
}

}  // namespace

Seat::Seat(platform::EventLoop& loop, const host::StateFolder& folder,
           host::RequestedSettings requested, Tell tell)
    : requested_(std::move(requested)),
      settings_(requested_.settings()),
      saved_defaults_(folder.path() / "offered-defaults.txt", option_values({})),
      tell_(std::move(tell)),
      client_(loop, folder,
              {[this](const host::Remark& remark) { pass_on(remark); }, [this] { on_lost(); },
               [this] { on_welcome(); }}),
      stop_(loop, folder.stop_route(), button_in),
      retry_(loop) {
  try {
    client_.join(settings_);
    settings_ = client_.welcome().settings;
    settings_.arm_plays = requested_.arm_plays.value_or(settings_.arm_plays);
    joining_fault_ = requested_.conflict_with(settings_);
  } catch (const std::runtime_error& error) {
    joining_fault_ = without_arm(error.what());
  }
  if (requested_.port) stated_[port_option] = *requested_.port;
  if (requested_.calibration) stated_[calibration_option] = *requested_.calibration;
  // It may have been stated to the daemon, whose port and calibration no GUI can change anyway.
  if (requested_.arm_plays || settings_.arm_plays != host::Settings().arm_plays)
    stated_[plays_option] = arm_plays_name(settings_.arm_plays);
}

uci::Options Seat::options() {
  const auto here = [] { return std::filesystem::current_path().string(); };
  uci::Options options;
  options.add_string(port_option, settings_.arm.port, [this, here](const std::string& port) {
    if (overruled(port_option, port)) return;
    request_setting(&host::RequestedSettings::port, host::locate_port(port, here()));
  });
  options.add_string(calibration_option, settings_.arm.calibration,
                     [this, here](const std::string& name) {
                       if (overruled(calibration_option, name)) return;
                       request_setting(&host::RequestedSettings::calibration,
                                       host::locate_calibration(name, here()));
                     });
  options.add_check("Arm Enabled", enabled_, [this](bool enabled) { set_enabled(enabled); });
  options.add_combo(plays_option, {host::arm_plays_names.begin(), host::arm_plays_names.end()},
                    static_cast<std::size_t>(settings_.arm_plays), [this](std::size_t index) {
                      const auto plays = static_cast<host::ArmPlays>(index);
                      if (!overruled(plays_option, arm_plays_name(plays)))
                        settings_.arm_plays = plays;
                    });
  options.add_button(stop_option, [this] { press_stop(); });
  options.add_button(resume_option, [this] { press({host::Resume()}); });
  options.add_button("Arm Reset", [this] { press({host::Reset()}); });
  options.add_button("Arm Sync", [this] { press({host::Sync()}); });
  return options;
}

void Seat::greet() {
  greeted_ = true;
  saved_defaults_.on_offered(option_values(settings_));
  if (client_.connected()) report(describe(settings_.arm));
  report(joining_fault_);
}

bool Seat::overruled(const std::string& option, const std::string& value) {
  const auto stated = stated_.find(option);
  if (stated == stated_.end() || !saved_defaults_.is_resent(option, value)) return false;
  if (value != stated->second)
    report(option + " stays " + text::quote(stated->second) + ", as the bridge was started: " +
           text::quote(value) + " is taken for a default that the GUI has saved.");
  return true;
}

void Seat::request_setting(std::optional<std::string> host::RequestedSettings::*what,
                           const std::string& value) {
  host::RequestedSettings only;
  only.*what = value;
  requested_.*what = value;  // In case this process comes to host.
  if (client_.connected() && client_.host() == nullptr)
    return report(only.conflict_with(settings_));

  const host::ArmSettings before = std::exchange(settings_.arm, requested_.settings().arm);
  if (before == settings_.arm) return;
  if (client_.host() != nullptr) client_.host()->change_arm(settings_.arm);
  driving_ = false;
  if (only.port) report(describe(settings_.arm));
  // The arm is now offline if the file is bad: the earlier one may not suit it.
  if (only.calibration && !value.empty()) {
    try {
      static_cast<void>(calibration::load(value));
    } catch (const InputError& error) {
      report(std::string("The arm is offline: ") + error.what() + ".");
    }
  }
}

void Seat::set_enabled(bool enabled) {
  if (std::exchange(enabled_, enabled) == enabled || enabled) return;
  driving_ = false;
  unsent_update_.reset();
  client_.send(host::Leave{});
}

void Seat::press_stop() {
  rejoin();
  const auto is_resume = [](const host::ArmCommand& command) { return command.is<host::Resume>(); };
  // A resume that still waits for an earlier stop stands before this one.
  for (auto count = std::erase_if(pressed_after_stop_, is_resume); count > 0; --count)
    static_cast<void>(stop_.take_resume());
  stop_.press([this](const stop::Outcome& outcome) {
    pass_on({outcome.text(), std::vector<robot::Notice>(outcome.stopped() ? 1 : 0,
                                                        {robot::Notice::Kind::stopped})});
    for (const host::ArmCommand& command : std::exchange(pressed_after_stop_, {})) press(command);
  });
}

void Seat::press(host::ArmCommand command) {
  if (stop_.busy()) return pressed_after_stop_.push_back(command);
  const auto time = command.is<host::Resume>() ? stop_.take_resume() : platform::timestamp();
  if (!time) return tell_(std::string(stop::resume_overtaken));
  if (!rejoin()) return tell_("The table cannot be reached.");
  command.time = *time;
  client_.send(command, [this](const host::Reply& reply) {
    pass_on({reply.text, reply.refusal ? std::vector{*reply.refusal} : reply.status.notices});
  });
}

void Seat::pass_on(const host::Remark& remark) {
  last_told_ = remark.text;
  const std::string worded = remark.text + how_to_answer(remark.notices);
  for (const std::string_view line : text::split(worded, '\n')) tell_(std::string(line));
}

// UCI does not say who the engine's opponent is, unless they move their own pieces.
games::Tags Seat::players() const {
  if (engine_sides_ == chess::ByColor<bool>{}) return {};
  const char* const opponent =
      settings_.arm_plays == host::ArmPlays::engine ? table::unnamed_person : "Opponent in the GUI";
  return {{"White", engine_sides_[chess::Color::white] ? engine_name_ : opponent},
          {"Black", engine_sides_[chess::Color::black] ? engine_name_ : opponent}};
}

void Seat::show(const games::Game& game, std::optional<chess::Color> engine, bool begins) {
  saved_defaults_.on_play();
  if (begins) {
    begins_ = true;
    engine_sides_ = {};
    unsent_update_.reset();  // Sent again, the earlier game would be taken for the new one.
  }
  if (!enabled_) {
    doubt_ = true;
    return;
  }
  // Until the first `go`, there is no telling which of these moves a person has made.
  const bool by_hand = settings_.arm_plays == host::ArmPlays::engine;
  if (by_hand && !engine && game.plies() > 0) return;

  if (engine) engine_sides_[*engine] = true;
  unsent_update_ = {table::Seat::gui, game.record()};
  unsent_update_->game.roster = players();
  if (engine) unsent_update_->hands[~*engine] = by_hand;
  // The person has made the capture on the board, and has yet to hear that it failed.
  if (game.last_move_miscarried() && unsent_update_->hands[~game.now().to_move]) doubt_ = true;
  retries_left_ = retries;
  send_update();
}

void Seat::send_update() {
  if (!unsent_update_) return;
  if (!rejoin()) {
    // Another process is just starting or ending as the host.
    if (retries_left_-- > 0) return retry_.start(retry_period, [this] { send_update(); });
    doubt_ = true;
    return unsent_update_.reset();
  }
  unsent_update_->doubt = std::exchange(doubt_, false);
  unsent_update_->begins = std::exchange(begins_, false);
  if (unsent_update_->begins) ++beginnings_unanswered_;
  client_.send(*unsent_update_, [this, began = unsent_update_->begins](const host::Reply& reply) {
    on_shown(reply, began);
  });
}

void Seat::on_shown(const host::Reply& reply, bool began) {
  if (began) --beginnings_unanswered_;
  if (began && !reply.done && beginnings_unanswered_ == 0) begins_ = true;
  if (!client_.has_replies_due()) unsent_update_.reset();
  if (!reply.done)
    return report("This engine only searches, and does not move the arm: " + reply.text + ".");
  if (std::exchange(driving_, true)) return;
  last_told_.clear();
  report(describe(settings_.arm));
  if (reply.status.settled) report(reply.status.message, reply.status.notices);
}

bool Seat::rejoin() {
  try {
    // A daemon may be started again, and must then find the table free.
    if (client_.welcome().daemon) return client_.try_connect();
    if (client_.try_connect()) return true;
    settings_.arm = requested_.settings().arm;
    return client_.try_connect_or_host(settings_);
  } catch (const std::runtime_error& error) {
    report(without_arm(error.what()));
    retries_left_ = 0;
    return false;
  }
}

void Seat::on_lost() {
  if (std::exchange(beginnings_unanswered_, 0) > 0) begins_ = true;
  driving_ = false;
  if (client_.welcome().daemon) report(without_arm("the daemon has ended"));
  if (unsent_update_) retry_.start(retry_period, [this] { send_update(); });
}

void Seat::on_welcome() {
  if (client_.host() != nullptr) return;
  const host::ArmSettings before = std::exchange(settings_.arm, client_.welcome().settings.arm);
  if (greeted_ && before.port != settings_.arm.port) report(describe(settings_.arm));
}

bool Seat::finished() {
  return !stop_.busy() && !client_.has_replies_due() && (!unsent_update_ || !retry_.running()) &&
         (client_.host() == nullptr || client_.host()->status().settled);
}

void Seat::report(const std::string& message, const std::vector<robot::Notice>& notices) {
  if (message.empty() || last_told_ == message) return;
  log::info(message);
  pass_on({message, notices});
}

}  // namespace ajeeb::gui
