#pragma once

#include <optional>
#include <string>

#include "bridge/platform/scheduler.hpp"

namespace ajeeb::players {

/// Detects an engine that hangs during a search, without interrupting one that is only slow.
class SearchWatchdog {
 public:
  struct Callbacks {
    /// Sends a command to the engine.
    std::function<void(const std::string& line)> send;
    /// The engine has hung, and has not answered `stop` either.
    std::function<void(const std::string& cause)> on_hung;
  };

  SearchWatchdog(platform::Scheduler& scheduler, Callbacks callbacks)
      : callbacks_(std::move(callbacks)), timer_(scheduler) {}

  /// A search with no `move_time` may take as long as it shows signs of life.
  void start(std::optional<platform::Milliseconds> move_time);
  void cancel() { timer_.cancel(); }

  /// The engine has sent `readyok`: it reads its input, though its search may be stuck.
  void on_ready() { silent_for_ = {}; }
  /// The engine has sent any other line.
  void on_progress() { silent_for_ = stalled_for_ = {}; }

 private:
  void check_later();
  void check();
  void demand_move(const std::string& complaint);

  Callbacks callbacks_;
  platform::Timer timer_;
  std::chrono::seconds silent_for_{};
  std::chrono::seconds stalled_for_{};
};

}  // namespace ajeeb::players
