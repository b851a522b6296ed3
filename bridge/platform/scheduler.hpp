#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace ajeeb::platform {

using Milliseconds = std::chrono::milliseconds;

/// Microseconds on a clock that never goes back, and that all processes of the machine share.
using Timestamp = std::int64_t;
[[nodiscard]] inline Timestamp timestamp() {
  using namespace std::chrono;
  return duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count();
}

/// Time, as the bridge's logic sees it. Tests substitute a simulated clock.
class Scheduler {
 public:
  using Action = std::function<void()>;

  virtual ~Scheduler() = default;
  [[nodiscard]] virtual Timestamp now() const { return timestamp(); }
  /// Runs `action` after `delay`, unless the returned handle has been destroyed.
  [[nodiscard]] virtual std::shared_ptr<void> after(Milliseconds delay, Action action) = 0;
};

/// Runs one delayed action. Restarting or destroying the timer cancels the pending action.
class Timer {
 public:
  explicit Timer(Scheduler& scheduler) : scheduler_(scheduler) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  void start(Milliseconds delay, Scheduler::Action action) {
    due_ = scheduler_.after(delay, [this, action = std::move(action)] {
      due_.reset();
      action();
    });
  }
  void cancel() { due_.reset(); }
  [[nodiscard]] bool running() const { return due_ != nullptr; }

 private:
  Scheduler& scheduler_;
  std::shared_ptr<void> due_;
};

}  // namespace ajeeb::platform
