#include "bridge/stop/port.hpp"

#include <utility>

#include "bridge/platform/lines.hpp"
#include "bridge/robot/grbl/protocol.hpp"

namespace ajeeb::stop {
namespace {

using platform::Milliseconds;

// No numbered request is sent: the firmware would forget the link's last one, and carry that out
// again if it were resent. The query also keeps a Mega's boot loader from seeing "!!!", which
// starts its monitor.
constexpr std::array stop_and_query = {firmware::stop_byte, firmware::query_byte};
static_assert(robot::grbl::feed_hold == firmware::stop_byte &&
              robot::grbl::status_query == firmware::query_byte);
constexpr Milliseconds repeat_period{20};
/// While it homes, GRBL is silent and hears nothing but a reset. To the firmware that byte is junk.
constexpr Milliseconds silence_before_reset{200};

}  // namespace

Port::Port(platform::EventLoop& loop, const std::string& device, platform::Sharing sharing)
    : finder_(loop, device, firmware::baud_rate),
      sharing_(sharing),
      repeating_(loop),
      deadline_(loop) {}

void Port::stop(OnOutcome on_outcome, Milliseconds patience) {
  if (waiting_.empty()) {
    heard_ = false;
    reports_at_rest_ = 0;
  }
  waiting_.push_back(std::move(on_outcome));
  try {
    if (!is_open()) open();
  } catch (const std::runtime_error& error) {
    return deadline_.start({},
                           [this, cause = std::string(error.what())] { finish({.cause = cause}); });
  }
  repeat(robot::time_to_confirm_stop);
  if (!deadline_.running())
    deadline_.start(patience, [this] { finish({.cause = "nothing answers on " + device()}); });
}

void Port::repeat(Milliseconds left) {
  if (!heard_ && left == robot::time_to_confirm_stop - silence_before_reset)
    write(std::string{robot::grbl::soft_reset});
  write({stop_and_query.data(), stop_and_query.size()});
  silent_ = left <= repeat_period;
  repeating_.start(silent_ ? robot::silence_for_boot_loader : repeat_period, [this, left] {
    repeat(silent_ ? robot::time_to_confirm_stop : left - repeat_period);
  });
}

void Port::attach(platform::Receiver receiver) {
  if (!is_open()) open();
  link_ = std::move(receiver);
}

void Port::detach() {
  link_.reset();
  if (waiting_.empty()) channel_.reset();
}

void Port::write(std::string_view bytes) {
  if (channel_) channel_->write(bytes);
}

void Port::open() {
  channel_ = platform::open_in_lines(
      [this](platform::ByteReceiver bytes) { return finder_(std::move(bytes), sharing_); },
      {[this](const std::string& line) { on_line(line); },
       [this](const std::string& cause) { on_end(cause); }});
}

void Port::on_line(const std::string& line) {
  if (link_) link_->on_line(line);
  if (waiting_.empty()) return;
  heard_ = true;
  if (confirms_stop(line)) return finish({Outcome::Kind::stopped});
  // grblHAL and FluidNC answer while they home, but they too stop only for a reset.
  if (const auto report = robot::grbl::parse_report(line); report && report->homing)
    write(std::string{robot::grbl::soft_reset});
  if (silent_ && (robot::may_be_report(line) || robot::grbl::is_welcome(line)))
    repeat(robot::time_to_confirm_stop);
}

bool Port::confirms_stop(const std::string& line) {
  using State = robot::grbl::Report::State;
  if (const auto status = robot::parse_report(line))
    return status->state == firmware::State::stopped;
  const auto report = robot::grbl::parse_report(line);
  if (!report) return robot::grbl::parse_code(line, "ALARM").has_value();
  // One report of rest may be from just before a line that sets it going.
  reports_at_rest_ =
      report->state == State::idle || report->state == State::alarm ? reports_at_rest_ + 1 : 0;
  return report->state == State::held || reports_at_rest_ >= 2;
}

void Port::on_end(const std::string& cause) {
  channel_.reset();
  if (const auto link = std::exchange(link_, {})) link->on_end(cause);
  finish({.cause = device() + " was closed (" + cause + ")"});
}

void Port::finish(const Outcome& outcome) {
  repeating_.cancel();
  deadline_.cancel();
  // Closing a port can wait for its output, so the answer comes first.
  const std::unique_ptr<platform::Channel> unused = link_ ? nullptr : std::move(channel_);
  for (const OnOutcome& on_outcome : std::exchange(waiting_, {})) on_outcome(outcome);
}

}  // namespace ajeeb::stop
