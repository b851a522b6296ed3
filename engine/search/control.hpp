#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "engine/search/limits.hpp"

namespace ajeeb::search {

/// The signals that another thread sends to one search.
class Control {
 public:
  using Clock = std::chrono::steady_clock;

  /// An infinite search is answered only after `stop`; a pondering one after `ponder_hit` too.
  explicit Control(bool infinite = false, bool pondering = false)
      : infinite_(infinite), pondering_(pondering) {}

  void stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

  void ponder_hit() {
    const std::lock_guard lock(mutex_);
    if (pondering_) clock_started_ = Clock::now();
    pondering_ = false;
    changed_.notify_all();
  }

  /// Blocks until the answer may be given.
  void await_release() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopped_ || !held(); });
  }

  [[nodiscard]] const std::atomic<bool>& stopped() const { return stopped_; }
  [[nodiscard]] bool held() const { return infinite_ || pondering_; }

  /// The time that this move has used on the game clock. Pondering uses none.
  [[nodiscard]] Milliseconds time_charged() const {
    if (held()) return Milliseconds::min();
    return std::chrono::duration_cast<Milliseconds>(Clock::now() - clock_started_.load());
  }

 private:
  const bool infinite_;
  std::atomic<bool> pondering_;
  std::atomic<bool> stopped_ = false;
  std::atomic<Clock::time_point> clock_started_ = Clock::now();
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace ajeeb::search
