#pragma once

#include <deque>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"

namespace ajeeb::test {

/// The timers and input of a process that can be suspended while time goes on for others.
class SuspendableClock final : public platform::Scheduler {
 public:
  explicit SuspendableClock(platform::Scheduler& clock) : clock_(clock) {}

  [[nodiscard]] platform::Timestamp now() const override { return clock_.now(); }

  std::shared_ptr<void> after(platform::Milliseconds delay, Action action) override {
    auto held = std::make_shared<std::shared_ptr<void>>();
    *held = clock_.after(delay, [this, wanted = std::weak_ptr(held), action = std::move(action)] {
      run([wanted, action] {
        if (!wanted.expired()) action();
      });
    });
    return held;
  }

  /// Bytes that come while it is suspended are lost, as if another process had read them.
  platform::ByteReceiver losing_input(const platform::ByteReceiver& receiver) {
    return {[this, receiver](std::string_view bytes) {
              if (!suspended_) receiver.on_bytes(bytes);
            },
            receiver.on_end};
  }

  void suspend() { suspended_ = true; }
  void go_on() {
    suspended_ = false;
    for (const Action& action : std::exchange(overdue_, {})) action();
  }

 private:
  void run(Action action) { suspended_ ? overdue_.push_back(std::move(action)) : action(); }

  platform::Scheduler& clock_;
  std::deque<Action> overdue_;
  bool suspended_ = false;
};

}  // namespace ajeeb::test
