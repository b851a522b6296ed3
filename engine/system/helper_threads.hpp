#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace ajeeb::system {

/// The threads beyond the first, for work that can do with fewer than it wants: as many are started
/// as the system allows. Destroying it waits for them.
class HelperThreads {
 public:
  /// Helpers count from 1. One that runs out of memory just ends.
  using Work = std::function<void(std::size_t helper)>;
  /// Allocates for a helper before it starts, and returns how many bytes that took.
  using Allocate = std::function<std::size_t(std::size_t helper)>;

  /// `threads` includes the caller's.
  HelperThreads(int threads, Work work, const Allocate& allocate = {});

  /// A message for the user, which is empty if every thread was started.
  [[nodiscard]] const std::string& shortfall() const { return shortfall_; }

 private:
  /// Throws std::bad_alloc or std::system_error, with those started so far left waiting.
  void start(std::size_t threads, const Allocate& allocate);
  void run(std::size_t helper) const;

  Work work_;
  std::string shortfall_;
  std::atomic<bool> released_ = false;
  std::vector<std::jthread> helpers_;  // Last, so that they end before what they use.
};

}  // namespace ajeeb::system
