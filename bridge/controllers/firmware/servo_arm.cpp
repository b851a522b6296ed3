#include "bridge/controllers/firmware/servo_arm.hpp"

#include <fmt/core.h>

#include <random>

#include "bridge/platform/lines.hpp"

namespace ajeeb::controllers {
namespace {

using firmware::Phase;
using firmware::State;
using firmware::Status;
using firmware::Verb;
using robot::Notice;

/// The firmware reports each change unprompted. Polling is needed only when such a line is lost.
constexpr platform::Milliseconds poll_period{500};

std::uint32_t new_identity() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint32_t>(1)(entropy);
}

}  // namespace

ServoArm::ServoArm(platform::Scheduler& scheduler, Setup setup, Context context)
    : Driver(scheduler, std::move(setup), std::move(context)),
      link_(scheduler, *this),
      poll_(scheduler),
      awaiting_pose_(scheduler) {
  on_setup_changed();
}

std::unique_ptr<platform::Channel> ServoArm::open_port(OnEnd on_end) {
  return platform::open_in_lines(setup_.open,
                                 {std::bind_front(&Link::on_line, &link_), std::move(on_end)});
}

void ServoArm::on_setup_changed() {
  const std::vector<Command> commands = setup_commands(workspace(), speed_percent(), setup_.limits);
  if (std::exchange(setup_commands_, commands) != commands) setup_commands_sent_ = 0;
}

bool ServoArm::working() const {
  return connecting() || saving() ||
         (online() && (link_.busy() || !unsent_.empty() || awaiting_pose_.running() || moving()));
}

bool ServoArm::out_of_the_way() const {
  return online() && !working() &&
         (status_->state == State::parked || status_->state == State::off);
}

bool ServoArm::prepare() {
  if (setup_commands_sent_ < setup_commands_.size()) {
    link_.send(setup_commands_[setup_commands_sent_++]);
  } else if (!is_ours(*status_)) {
    record_.identity = new_identity();
    send_once_saved({{Verb::wake, {record_.identity}}});
  } else if (!calibration().lifts_with_one_joint() && !stands_at_pose_) {
    request_pose();
  } else {
    return true;
  }
  return false;
}

// If no answer comes, a STATUS request finds out whether the arm has been lost.
void ServoArm::request_pose() {
  link_.ask_for_pulses();
  awaiting_pose_.start(poll_period, [this] {
    if (online() && !link_.busy()) link_.send({Verb::status});
  });
}

std::optional<calibration::FullPose> ServoArm::look_up_pose() {
  if (online()) link_.ask_for_pulses();
  return pose_;
}

void ServoArm::on_pulses(const firmware::Pulses& pulses) {
  pose_ = pose_of(calibration(), pulses);
  if (!pose_) stands_at_pose_ = false;
  if (!awaiting_pose_.running() || link_.busy() || !pose_) return;
  awaiting_pose_.cancel();
  stands_at_pose_ = true;
  on_event_();
}

void ServoArm::begin_transfer(const Transfer& transfer) {
  const auto number = static_cast<std::uint16_t>(status_->transfer + 1);
  record_.pending = {transfer, number};
  send_once_saved(calibration().lifts_with_one_joint()
                      ? std::vector{carry_command(workspace(), number, transfer)}
                      : route_commands(workspace(), number, pose_.value().pose, transfer));
}

void ServoArm::park() {
  if (calibration().lifts_with_one_joint()) return send({{Verb::park}});
  visit({calibration().rest, calibration().claw_open});
}

void ServoArm::visit(const calibration::FullPose& to) {
  if (calibration().lifts_with_one_joint()) return send({visit_command(calibration(), to.pose)});
  const calibration::Pose& from = pose_.value().pose;
  send(move_commands(calibration(), from, workspace().path(from, to.pose), to.claw));
}

void ServoArm::jog(const calibration::FullPose& from, const calibration::FullPose& to) {
  if (!calibration().lifts_with_one_joint())
    return send(move_commands(calibration(), pose_.value().pose, {to.pose}, to.claw));
  is_jog(calibration(), from.pose, to.pose) ? send({jog_command(calibration(), to)}) : visit(to);
}

void ServoArm::send(const std::vector<Command>& commands) {
  unsent_.assign(commands.begin(), commands.end());
  send_next();
}

void ServoArm::send_once_saved(const std::vector<Command>& commands) {
  unsent_.assign(commands.begin(), commands.end());
  once_saved([this] { send_next(); });
}

void ServoArm::send_next() {
  if (unsent_.empty() || saving() || link_.busy()) return;
  stands_at_pose_ = false;
  link_.send(unsent_.front());
  unsent_.pop_front();
}

void ServoArm::drop_unsent() {
  if (!unsent_.empty() &&
      (unsent_.back().verb == Verb::carry || unsent_.back().verb == Verb::route))
    record_.pending.reset();
  unsent_.clear();
}

void ServoArm::send_stop() {
  link_.interrupt();
  if (link_.online()) link_.send({Verb::stop});
}

bool ServoArm::is_expected(const Status& status) const {
  if (!is_ours(status)) return status.identity == 0;
  if (!record_.pending) return status.transfer == 0;
  return static_cast<std::uint16_t>(record_.pending->number - status.transfer) <= 1;
}

// One in 65,536 lines with a lost or doubled digit still passes the CRC. So an unexpected identity
// or transfer number is believed only when it has been reported twice.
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
  note_online();
  stands_at_pose_ = false;
  awaiting_pose_.cancel();
  if (!unsent_.empty() && (status.state != status_->state || status.identity != status_->identity))
    withdraw_unsent();
  if (status.state == State::stopped) confirm_stop();
  notice_reset(status);
  follow_pending(status);
  status_ = status;
  was_moving_ = status.state == State::moving;

  sync_stop_latch();
  send_next();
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
  if (!record_.pending || record_.pending->lost || !unsent_.empty()) return;
  if (status.transfer != record_.pending->number) {
    // With no request in flight, the transfer never reached the firmware, and can be planned again.
    if (!link_.busy()) record_.pending.reset();
  } else if (status.phase == Phase::placed) {
    finish_transfer();
  } else if (status.phase == Phase::cancelled) {
    record_.abandon_pending();
    record_.ask_for_set_up(record_.last_target());
  }
}

void ServoArm::sync_stop_latch() {
  if (!online() || link_.busy() || saving()) return;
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
  drop_unsent();
  // These three reasons mean a reset or a stop, which the next status will show.
  if (reason != "off" && reason != "unset" && reason != "stopped" && !record_.halt) {
    halt({Notice::Kind::command_refused, fmt::format("{} ({})", name_of(verb), reason)});
  }
  link_.send({Verb::status});
  on_event_();
}

void ServoArm::on_lost() {
  link_.end();
  status_.reset();
  awaiting_pose_.cancel();
  setup_commands_sent_ = 0;
}

}  // namespace ajeeb::controllers
