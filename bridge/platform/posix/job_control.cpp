#include "bridge/platform/job_control.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>

namespace ajeeb::platform {
namespace {

using boost::asio::signal_set;

void call_on_each_signal(const std::shared_ptr<signal_set>& signals, Scheduler::Action action) {
  signals->async_wait([weak = std::weak_ptr(signals), action = std::move(action)](
                          const boost::system::error_code&, int) {
    const std::shared_ptr<signal_set> held = weak.lock();
    if (!held) return;
    call_on_each_signal(held, action);
    action();
  });
}

std::shared_ptr<void> watch_signal(EventLoop& loop, int number, Scheduler::Action action) {
  auto signals = std::make_shared<signal_set>(loop.context(), number);
  call_on_each_signal(signals, std::move(action));
  return signals;
}

}  // namespace

std::shared_ptr<void> on_suspend_request(EventLoop& loop, Scheduler::Action action) {
  return watch_signal(loop, SIGTSTP, std::move(action));
}

std::shared_ptr<void> on_continue(EventLoop& loop, Scheduler::Action action) {
  return watch_signal(loop, SIGCONT, std::move(action));
}

void suspend_process() {
  struct sigaction usual {};
  struct sigaction ours {};
  usual.sa_handler = SIG_DFL;
  sigaction(SIGTSTP, &usual, &ours);
  std::raise(SIGTSTP);
  sigaction(SIGTSTP, &ours, nullptr);
}

}  // namespace ajeeb::platform
