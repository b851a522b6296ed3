#include "bridge/platform/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <optional>
#include <utility>

#include "bridge/platform/native.hpp"

namespace ajeeb::platform {

namespace asio = boost::asio;

struct EventLoop::Parts {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};
  std::optional<asio::signal_set> signals;
  bool interrupted = false;

  void await_signal() {
    if (!signals) return;
    signals->async_wait(
        [this](const boost::system::error_code& error, int) { interrupted = !error; });
  }
};

EventLoop::EventLoop(Role role) : parts_(std::make_unique<Parts>()) {
  if (role == Role::helper) return;
  native::prepare_signals();
  parts_->signals.emplace(parts_->context, SIGINT, SIGTERM);
  parts_->await_signal();
}

EventLoop::~EventLoop() = default;

std::shared_ptr<void> EventLoop::after(Milliseconds delay, Action action) {
  auto timer = std::make_shared<asio::steady_timer>(parts_->context, delay);
  timer->async_wait(
      [held = std::weak_ptr(timer), action = std::move(action)](const boost::system::error_code&) {
        if (!held.expired()) action();
      });
  return timer;
}

void EventLoop::post(Action action) { asio::post(parts_->context, std::move(action)); }

bool EventLoop::run_until(const std::function<bool()>& done) {
  while (!done()) {
    if (parts_->interrupted) return false;
    parts_->context.run_one();
  }
  return true;
}

bool EventLoop::run_until(const std::function<bool()>& done, Milliseconds limit) {
  Timer deadline(*this);
  deadline.start(limit, [] {});
  return run_until([&] { return done() || !deadline.running(); }) && done();
}

bool EventLoop::interrupted() const { return parts_->interrupted; }

void EventLoop::clear_interruption() {
  if (std::exchange(parts_->interrupted, false)) parts_->await_signal();
}

asio::io_context& EventLoop::context() { return parts_->context; }

}  // namespace ajeeb::platform
