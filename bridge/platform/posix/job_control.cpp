#include "bridge/platform/job_control.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>

namespace ajeeb::platform {
namespace {

class SignalWatch : public std::enable_shared_from_this<SignalWatch> {
 public:
  SignalWatch(EventLoop& loop, int number, Scheduler::Action action)
      : signals_(loop.context(), number), action_(std::move(action)) {}

  void wait() {
    signals_.async_wait([weak = weak_from_this()](const boost::system::error_code&, int) {
      const std::shared_ptr<SignalWatch> self = weak.lock();
      if (!self) return;
      self->wait();
      self->action_();
    });
  }

 private:
  boost::asio::signal_set signals_;
  Scheduler::Action action_;
};

std::shared_ptr<void> watch_signal(EventLoop& loop, int number, Scheduler::Action action) {
  auto watch = std::make_shared<SignalWatch>(loop, number, std::move(action));
  watch->wait();
  return watch;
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
