#pragma once

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Work that may block, on a thread of its own. Nothing portable wakes a thread from a blocked
/// read, so this one is never waited for, and the work must own all that it uses.
class BackgroundJob {
 public:
  /// Runs an action on the event loop, unless the job has been destroyed by then.
  using Post = std::function<void(Scheduler::Action)>;

  BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob();

 private:
  struct Gate;
  std::shared_ptr<Gate> gate_;
};

}  // namespace ajeeb::platform
