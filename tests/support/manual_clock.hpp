#pragma once

#include <map>

#include "bridge/platform/scheduler.hpp"

namespace ajeeb::test {

/// Time that passes only when it is told to.
class ManualClock final : public platform::Scheduler {
 public:
  [[nodiscard]] platform::Timestamp now() const override { return 1000 * now_.count(); }

  std::shared_ptr<void> after(platform::Milliseconds delay, Action action) override {
    auto held = std::make_shared<Action>(std::move(action));
    due_.emplace(now_ + delay, held);
    return held;
  }

  void pass(platform::Milliseconds time) {
    const platform::Milliseconds end = now_ + time;
    while (!due_.empty() && due_.begin()->first <= end) {
      const auto next = due_.extract(due_.begin());
      now_ = next.key();
      if (const auto action = next.mapped().lock()) (*action)();
    }
    now_ = end;
  }

 private:
  platform::Milliseconds now_{};
  std::multimap<platform::Milliseconds, std::weak_ptr<Action>> due_;
};

}  // namespace ajeeb::test
