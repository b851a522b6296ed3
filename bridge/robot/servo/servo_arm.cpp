#include "bridge/robot/servo/servo_arm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "bridge/platform/log.hpp"

namespace ajeeb::robot {
namespace {

using firmware::Phase;
using firmware::State;
using firmware::Status;
using firmware::Verb;

/// The firmware reports each change unasked; this is for when such a line is lost.
constexpr platform::Milliseconds poll_period{500};

std::uint32_t new_identity() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint32_t>(1)(entropy);
}

}  // namespace

ServoArm::ServoArm(platform::Scheduler& scheduler, Setup setup, Context context)
    : setup_(std::move(setup)),
      record_(context.record),
      observer_(context.observer),
      on_event_(std::move(context.on_event)),
      link_(scheduler, setup_.open, *this),
      poll_(scheduler),
      stopping_(scheduler),
      soon_(scheduler) {
  renew_setup_commands();
}

Robot::Factory ServoArm::factory(platform::Scheduler& scheduler, Setup setup) {
  return [&scheduler, setup = std::move(setup)](Context context) {
    return std::make_unique<ServoArm>(scheduler, setup, std::move(context));
  };
}

void ServoArm::recalibrate(const calibration::Calibration& calibration) {
  setup_.calibration = calibration;
  renew_setup_commands();
}

void ServoArm::limit_speed(int percent) {
  if (std::exchange(speed_limit_, percent) != percent) renew_setup_commands();
}

void ServoArm::renew_setup_commands() {
  const std::vector<Command> commands = setup_commands(
      setup_.calibration, std::min(setup_.speed_percent, speed_limit_), setup_.limits);
  if (std::exchange(setup_commands_, commands) != commands) setup_commands_sent_ = 0;
}

bool ServoArm::working() const {
  return connecting() || saving_ || (online() && (link_.busy() || status_->state == State::moving));
}

bool ServoArm::out_of_the_way() const {
  return online() && !working() &&
         (status_->state == State::parked || status_->state == State::off);
}

bool ServoArm::get_ready() {
  if (!online() || working() || record_.halt || record_.pending) return false;
  if (setup_commands_sent_ < setup_commands_.size()) {
    link_.send(setup_commands_[setup_commands_sent_++]);
    return false;
  }
  if (is_ours(*status_)) return true;
  record_.identity = new_identity();
  send_once_saved({Verb::wake, {record_.identity}});
  return false;
}

void ServoArm::carry(const Transfer& transfer) {
  log::detail("carrying " + describe(transfer));
  record_.pending = {transfer, static_cast<std::uint16_t>(status_->transfer + 1)};
  send_once_saved(carry_command(setup_.calibration, record_.pending->number, transfer));
}

// Halfway down, the claw is on the path that it would take to grip a piece there.
void ServoArm::hover_over(Square square) {
  calibration::Pose pose = setup_.calibration.squares[square];
  pose.height = (pose.height + setup_.calibration.rest.height) / 2;
  visit(pose);
}

void ServoArm::send_once_saved(const Command& command) {
  unsent_ = command;
  once_saved([this] { link_.send(*std::exchange(unsent_, std::nullopt)); });
}

void ServoArm::once_saved(std::function<void()> go_on) {
  saving_ = std::make_shared<int>();
  observer_.save([this, wanted = std::weak_ptr(saving_),
                  go_on = std::move(go_on)](const std::optional<std::string>& failure) {
    if (wanted.expired()) return;
    saving_.reset();
    if (failure) {
      halt({Notice::Kind::cannot_save, *failure});
      keep_latch_in_step();
    } else {
      go_on();
    }
    soon_.start({}, on_event_);
  });
}

void ServoArm::withdraw_unsent() {
  saving_.reset();
  if (const auto command = std::exchange(unsent_, std::nullopt);
      command && command->verb == Verb::carry)
    record_.pending.reset();
}

void ServoArm::stop() {
  link_.interrupt();
  if (link_.online()) link_.send({Verb::stop});
  withdraw_unsent();
  resume_wanted_ = false;
  record_.note_stop();
  stopping_.start(time_to_confirm_stop, [this] {
    observer_.notify(record_.halt_notices());
    on_event_();
  });
}

void ServoArm::confirm_stop() {
  stopping_.cancel();
  if (!std::exchange(record_.stop_unconfirmed, false)) return;
  observer_.notify(record_.halt_notices());
  observer_.on_change();
}

void ServoArm::halt_at_rest(Halt reason) {
  halt(std::move(reason));
  keep_latch_in_step();
}

void ServoArm::resume() {
  record_.halt.reset();
  record_.stop_unconfirmed = false;
  stopping_.cancel();
  if (record_.pending && record_.pending->lost) record_.pending.reset();
  resume_wanted_ = true;
  once_saved([this] { keep_latch_in_step(); });
}

bool ServoArm::is_expected(const Status& status) const {
  if (!is_ours(status)) return status.identity == 0;
  if (!record_.pending) return status.transfer == 0;
  return static_cast<std::uint16_t>(record_.pending->number - status.transfer) <= 1;
}

// One in 65,536 lines that have lost or doubled a digit still passes the CRC. So numbers that
// nothing explains are believed only when they are heard twice.
bool ServoArm::is_credible(const Status& status) {
  const Status before = std::exchange(last_heard_, status);
  return is_expected(status) ||
         (status.identity == before.identity && status.transfer == before.transfer);
}

void ServoArm::on_status(const Status& status) {
  if (!is_credible(status)) {
    if (!link_.busy()) link_.send({Verb::status});
    return;
  }
  if (!fault_.empty()) observer_.tell("The arm is connected.");
  fault_.clear();
  if (unsent_ && (status.state != status_->state || status.identity != status_->identity))
    withdraw_unsent();
  if (status.state == State::stopped) confirm_stop();
  notice_reset(status);
  follow_pending(status);
  status_ = status;
  was_moving_ = status.state == State::moving;

  keep_latch_in_step();
  if (was_moving_) {
    poll_.start(poll_period, [this] {
      if (online() && !link_.busy()) link_.send({Verb::status});
    });
  } else {
    poll_.cancel();
  }
  on_event_();
}

bool ServoArm::has_fetched() const {
  return status_ && record_.pending && status_->transfer == record_.pending->number &&
         (status_->phase == firmware::Phase::holding || status_->phase == firmware::Phase::placed);
}

bool ServoArm::is_ours(const Status& status) const {
  return status.identity != 0 && status.identity == record_.identity;
}

void ServoArm::notice_reset(const Status& status) {
  if (is_ours(status)) return;
  if (status_ && is_ours(*status_)) setup_commands_sent_ = 0;

  if (record_.pending && !record_.pending->lost) {
    record_.pending->lost = true;
    halt({Notice::Kind::reset_in_transfer});
  } else if (was_moving_ && status.identity == 0 && !record_.halt) {
    halt({Notice::Kind::reset_in_motion});
  }
}

void ServoArm::follow_pending(const Status& status) {
  if (!record_.pending || record_.pending->lost || unsent_) return;
  if (status.transfer != record_.pending->number) {
    // With no line in flight, it never reached the firmware, and can be planned afresh.
    if (!link_.busy()) record_.pending.reset();
  } else if (status.phase == Phase::placed) {
    apply(record_.pending->transfer, record_.believed, record_.storage);
    record_.pending.reset();
    save_ending();
  } else if (status.phase == Phase::cancelled) {
    record_.abandon_pending();
    record_.ask_to_confirm(record_.last_target());
  }
}

// A power cut would take the firmware's memory of it too. If this fails, the next motion halts.
void ServoArm::save_ending() {
  saving_ending_ = std::make_shared<int>();
  observer_.save([this, latest = std::weak_ptr(saving_ending_)](const std::optional<std::string>&) {
    if (latest.expired()) return;
    saving_ending_.reset();
    soon_.start({}, on_event_);
  });
}

// The stop is latched at both ends, so that neither a reset nor a restart can release it.
void ServoArm::keep_latch_in_step() {
  if (!online() || link_.busy() || saving_) return;
  const bool stopped = status_->state == State::stopped;
  if (resume_wanted_) {
    const bool unfinished = status_->phase == Phase::fetching || status_->phase == Phase::holding;
    if (stopped && unfinished && !record_.pending) return link_.send({Verb::cancel});
    resume_wanted_ = false;
    link_.send({Verb::resume});
  } else if (stopped && !record_.halt) {
    halt({Notice::Kind::stopped_unasked});
  } else if (!stopped && record_.halt) {
    link_.send({Verb::stop});
  }
}

void ServoArm::on_refusal(Verb verb, const std::string& reason) {
  setup_commands_sent_ = 0;
  // These three come of a reset or a stop, which the status will show.
  if (reason != "off" && reason != "unset" && reason != "stopped" && !record_.halt) {
    halt({reason == "unknown" ? Notice::Kind::firmware_outdated : Notice::Kind::command_refused,
          fmt::format("{} ({})", name_of(verb), reason)});
  }
  link_.send({Verb::status});
  on_event_();
}

void ServoArm::on_lost(const std::string& cause) {
  withdraw_unsent();
  std::vector<Notice> fault = {{Notice::Kind::offline, cause}};
  if (const auto warning = record_.pending_warning()) fault.push_back(*warning);
  if (std::exchange(fault_, fault) != fault) observer_.notify(fault);
  status_.reset();
  setup_commands_sent_ = 0;
  resume_wanted_ = false;  // Nobody may be watching by the time it comes back.
  on_event_();
}

void ServoArm::halt(Halt reason) {
  withdraw_unsent();
  record_.halt = std::move(reason);
  resume_wanted_ = false;
  observer_.notify(record_.halt_notices());
}

}  // namespace ajeeb::robot
