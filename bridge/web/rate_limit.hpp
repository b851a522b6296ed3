#pragma once

#include <algorithm>
#include <chrono>

namespace ajeeb::web {

/// A token bucket: admits `burst` events at once, and `per_second` on average.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int burst, int per_second)
      : interval_(Clock::duration(std::chrono::seconds(1)) / per_second),
        credit_(burst * interval_) {}

  bool admits(Clock::time_point now = Clock::now()) {
    const Clock::time_point paid = std::max(paid_until_, now) + interval_;
    if (paid - now > credit_) return false;
    paid_until_ = paid;
    return true;
  }

 private:
  Clock::duration interval_;
  Clock::duration credit_;
  Clock::time_point paid_until_;
};

}  // namespace ajeeb::web
