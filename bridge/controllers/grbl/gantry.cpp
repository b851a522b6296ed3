#include "bridge/controllers/grbl/gantry.hpp"

#include <fmt/core.h>

#include "bridge/controllers/grbl/travel.hpp"
#include "bridge/platform/lines.hpp"

namespace ajeeb::controllers::grbl {
namespace {

using platform::Milliseconds;
using robot::Notice;
using Kind = Step::Kind;

constexpr Milliseconds time_to_answer{1000};
constexpr Milliseconds time_to_release{400};
constexpr int most_tries = 6;
/// GRBL's documentation asks for at most five queries a second.
constexpr Milliseconds query_period{200};
/// Opening the port resets an Uno, which then takes up to three seconds to start.
constexpr int queries_to_boot = 20;
constexpr int most_unanswered_queries = 30;
/// Stock GRBL sends no reports while it homes.
constexpr int queries_to_home = 900;

}  // namespace

Gantry::Gantry(platform::Scheduler& scheduler, Setup setup, Context context)
    : Driver(scheduler, std::move(setup), std::move(context)),
      polling_(scheduler),
      stalled_(scheduler),
      releasing_(scheduler) {}

bool Gantry::moving() const {
  return may_continue() || state_ == State::moving || state_ == State::slowing;
}

bool Gantry::working() const {
  return connecting() || saving() || (online() && (moving() || resume_wanted_ || state_is_stale_));
}

bool Gantry::out_of_the_way() const {
  return online() && !working() && !record_.pending &&
         (!homed_ || parked_ || calibration().slides_pieces());
}

std::optional<calibration::FullPose> Gantry::look_up_pose() {
  if (!homed_ || !position_) return std::nullopt;
  return calibration::FullPose{*position_, gripping_ ? 1. : 0.};
}

// Requests from the robot's owner.

bool Gantry::prepare() {
  if (homed_) return true;
  // An earlier bridge may have left the gripper on. During an alarm it is off, and GRBL refuses to
  // switch it.
  Program program = {{Kind::read_settings}, {Kind::home}};
  if (state_ == State::idle) program.push_front({Kind::release});
  run(Job::setting_up, program);
  return false;
}

void Gantry::begin_transfer(const Transfer& transfer) {
  std::optional<Program> program = transfer_program(workspace(), record_, transfer);
  if (!program) {
    return halt_at_rest({Notice::Kind::controller_fault,
                         "There is no room to slide " + describe(transfer) +
                             ". Arrange the board by hand, and say so with 'arm sync'."});
  }
  record_.pending = {transfer, 0};
  fetched_ = false;
  job_ = Job::transfer;
  program_ = std::move(*program);
  once_saved([this] { run(Job::transfer, program_); });
}

// A magnet under the board is never in the way, but a lesson's first jog starts from the rest pose.
void Gantry::park() {
  Program program;
  if (!calibration().slides_pieces() || setup_.limits == robot::Limits::whole_range)
    program = visit_program(workspace(), calibration().rest);
  program.push_front({Kind::release});
  run(Job::parking, program);
}

void Gantry::visit(const calibration::FullPose& to) {
  run(Job::other, visit_program(workspace(), to.pose));
}

void Gantry::jog(const calibration::FullPose& from, const calibration::FullPose& to) {
  const Step switching{to.claw == calibration().claw_open ? Kind::release : Kind::grip};
  run(Job::other, {from.claw == to.claw ? straight_to(calibration(), to.pose) : switching});
}

// Running a program, step by step.

void Gantry::run(Job job, Program program) {
  job_ = job;
  program_ = std::move(program);
  parked_ = false;
  tries_ = 0;
  begin_step();
}

void Gantry::begin_step() {
  const std::vector<std::string> lines = program_.front().lines(calibration(), speed_percent());
  lines_.assign(lines.begin(), lines.end());
  begun_ = true;
  modes_confirmed_ = false;
  send_next_line();
}

void Gantry::send_next_line() {
  write(lines_.front() + '\n');
  await_progress();
}

void Gantry::on_answer() {
  if (!begun_ || lines_.empty()) return;
  lines_.pop_front();
  if (!may_continue()) return;
  if (!lines_.empty()) return send_next_line();
  if (is_doing(Kind::move) || is_doing(Kind::home)) return ask_for_report();
  if (is_doing(Kind::read_settings) ? settings_fault(settings_, calibration()).empty()
                                    : modes_confirmed_)
    end_step();
}

// A lesson keeps the ranges that its board was taught in, as long as the machine has them.
void Gantry::end_homing(const calibration::Pose& position) {
  const MachineTravel travel(settings_, position);
  if (setup_.on_axis_limits &&
      (workspace().kinematics() == nullptr || !travel.mismatch_with(calibration()).empty()))
    setup_.on_axis_limits(travel.limits_for(calibration()));
  const std::string mismatch = travel.mismatch_with(calibration());
  mismatch.empty() ? end_step() : abort_job(mismatch);
}

void Gantry::end_step() {
  const Step done = program_.front();
  program_.pop_front();
  tries_ = 0;
  fetched_ = fetched_ || done.fetches;
  if (done.kind == Kind::grip || done.kind == Kind::release) gripping_ = done.kind == Kind::grip;
  if (!program_.empty()) {
    begin_step();
  } else {
    drop_program();
    homed_ = true;
    record_.identity = 1;
    parked_ = job_ == Job::parking;
    if (job_ == Job::transfer) finish_transfer();
  }
  on_event_();
}

void Gantry::await_progress() {
  constexpr int reports_to_be_sure = 3;
  const std::chrono::duration<double> dwell(program_.front().seconds(calibration().gripper));
  reports_at_rest_ = 0;
  stalled_.start(time_to_answer + std::chrono::ceil<Milliseconds>(dwell * 1.2), [this] {
    may_continue() && reports_at_rest_ >= reports_to_be_sure ? try_step_again() : await_progress();
  });
}

// A line or its answer has been lost.
void Gantry::try_step_again() {
  if (++tries_ < most_tries) return begin_step();
  abort_job(is_doing(Kind::read_settings)
                ? settings_fault(settings_, calibration())
                : "GRBL is not carrying out its commands. Check the USB cable.");
}

void Gantry::drop_program() {
  program_.clear();
  begun_ = false;
  stalled_.cancel();
}

// Only a transfer continues after a stop. Any other motion may have been stopped because of where
// it was going.
void Gantry::drop_unsent() {
  if (job_ == Job::transfer && begun_) return;
  if (job_ == Job::transfer && !program_.empty()) record_.pending.reset();
  drop_program();
}

void Gantry::abort_job(const std::string& cause) {
  const bool was_busy = begun_;
  if (!begun_) withdraw_unsent();
  drop_program();
  homed_ = gripping_ = false;
  if (record_.pending && !record_.pending->lost) {
    record_.pending->lost = true;
    const bool slides = calibration().slides_pieces();
    halt(
        {Notice::Kind::reset_in_transfer,
         cause +
             (slides
                  ? " Pieces that it had pushed aside must go back to the middles of their squares."
                  : "")});
  } else if (was_busy && !record_.halt) {
    halt({Notice::Kind::controller_fault, cause});
  }
  sync_stop_latch();
  on_event_();
}

// The port, and the messages from GRBL.

std::unique_ptr<platform::Channel> Gantry::open_port(OnEnd on_end) {
  return platform::open_in_lines(setup_.open,
                                 {std::bind_front(&Gantry::on_line, this), std::move(on_end)});
}

void Gantry::write(std::string_view bytes) {
  if (port() == nullptr) return;
  port()->write(bytes);
  if (!polling_.running()) polling_.start(query_period, [this] { poll(); });
}

void Gantry::send(char byte) {
  write({&byte, 1});
  ask_for_report();
}

void Gantry::poll() {
  const bool wants_reports =
      working() || record_.stop_unconfirmed() || (record_.halt && state_ == State::idle);
  if (online() && !wants_reports) return;
  if (++polls_unanswered_ > (is_doing(Kind::home) ? queries_to_home : most_unanswered_queries))
    return lose(online() ? "it has stopped answering"
                         : "nothing answers on its port. Has GRBL 1.1 been flashed?");
  // After a limit alarm, GRBL is silent until it is reset.
  if (!online() && polls_unanswered_ == queries_to_boot) write({&soft_reset, 1});
  ask_for_report();
}

void Gantry::on_report(const Report& report) {
  const bool was_online = std::exchange(state_, report.state).has_value();
  position_ = report.position;
  state_is_stale_ = releasing_.running();
  note_online();
  if (state_ == State::held || state_ == State::alarm) confirm_stop();
  if (!was_online) return abort_job("The connection to it was lost.");
  // GRBL starts in the alarm state, so that is normal until it has been homed.
  if (state_ == State::alarm && (homed_ || is_doing(Kind::release)))
    return abort_job("GRBL was reset, or raised an alarm.");

  sync_stop_latch();
  const bool at_rest = state_ == State::idle || state_ == State::alarm;
  reports_at_rest_ = at_rest ? reports_at_rest_ + 1 : 0;
  if (may_continue() && !at_rest) await_progress();
  if (may_continue() && lines_.empty() && state_ == State::idle && position_ &&
      (is_doing(Kind::move) || is_doing(Kind::home)) && program_.front().ends_at(*position_))
    return is_doing(Kind::home) ? end_homing(*position_) : end_step();
  on_event_();
}

void Gantry::on_line(const std::string& line) {
  constexpr int locked_by_alarm = 9;
  const std::optional<Report> report = parse_report(line);
  if (report || is_welcome(line) || parse_code(line, "ALARM")) polls_unanswered_ = 0;
  if (report) return on_report(*report);
  if (!online()) return;
  add_setting(settings_, line);
  if (line == "ok") return on_answer();
  if (begun_ && program_.front().ends_in_modes(line, calibration().gripper))
    modes_confirmed_ = true;
  if (const auto alarm = parse_code(line, "ALARM")) {
    state_ = State::alarm;
    abort_job(describe_alarm(*alarm));
  } else if (const auto error = parse_code(line, "error"); error && begun_) {
    abort_job(error == locked_by_alarm
                  ? "GRBL was reset, or raised an alarm."
                  : fmt::format("GRBL refused a command with error {}.", *error));
  } else if (asks_for_reset(line)) {
    reset_controller();
  } else if (is_welcome(line) && !releasing_.running()) {
    abort_job("GRBL was reset.");
  }
}

void Gantry::on_lost() {
  polling_.cancel();
  polls_unanswered_ = 0;
  state_.reset();
  settings_.clear();
  homed_ = false;
  stalled_.cancel();
}

// Stopping and resuming.

// While it homes, GRBL obeys nothing but a reset.
void Gantry::send_stop() { send(is_doing(Kind::home) ? soft_reset : feed_hold); }

void Gantry::sync_stop_latch() {
  if (!online() || saving()) return;
  const bool holds = state_ == State::held || state_ == State::slowing;
  if (resume_wanted_) {
    state_ == State::moving || state_ == State::slowing ? ask_for_report() : release_hold();
  } else if (holds && !record_.halt && !releasing_.running()) {
    halt({Notice::Kind::stopped_unasked});
  } else if (!holds && record_.halt && state_ != State::alarm) {
    send(feed_hold);
  }
}

// A reset during a hold keeps GRBL's position, empties its queue, and switches the gripper off.
void Gantry::release_hold() {
  resume_wanted_ = false;
  if (!begun_ || !record_.pending) {
    drop_program();
    return reset_controller();
  }
  send(cycle_start);
  await_release();
  await_progress();
}

void Gantry::reset_controller() {
  gripping_ = false;
  send(soft_reset);
  await_release();
}

void Gantry::await_release() {
  state_is_stale_ = true;
  releasing_.start(time_to_release, [this] { ask_for_report(); });
}

}  // namespace ajeeb::controllers::grbl
