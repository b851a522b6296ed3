#include "bridge/stop/port.hpp"

#include <utility>

#include "bridge/platform/lines.hpp"

namespace ajeeb::stop {
namespace {

using platform::Milliseconds;

// No numbered request is sent: the firmware would forget the link's last one, and carry that out
// again if it were resent. The query also keeps a Mega's boot loader from seeing "!!!", which
// starts its monitor.
constexpr std::array stop_and_query = {firmware::stop_byte, firmware::query_byte};
constexpr Milliseconds repeat_period{20};

}  // namespace

Port::Port(platform::EventLoop& loop, const std::string& device, platform::Sharing sharing)
    : finder_(loop, device, firmware::baud_rate),
      sharing_(sharing),
      repeating_(loop),
      deadline_(loop) {}

void Port::stop(OnOutcome on_outcome, Milliseconds patience) {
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
  if (const auto report = robot::parse_report(line);
      report && report->state == firmware::State::stopped)
    return finish({Outcome::Kind::stopped});
  if (silent_ && robot::may_be_report(line)) repeat(robot::time_to_confirm_stop);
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
