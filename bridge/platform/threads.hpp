// The ways in which work is done beside the main event loop.
#pragma once

#include <future>
#include <thread>

#include "bridge/platform/inbox.hpp"

namespace ajeeb::platform {

/// Work that may block for ever. Nothing portable wakes a thread from a blocked read, so this one
/// is never waited for, and the work must own all that it uses.
class BackgroundJob {
 public:
  /// What the work posts runs on `loop`, unless the job has been destroyed by then.
  BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work);
  /// Gives `done` a future, on `loop`, with what `work` has returned or thrown.
  template <class Work, class Done>
  BackgroundJob(EventLoop& loop, Work work, Done done)
      : BackgroundJob(loop, [work = std::move(work), done = std::move(done)](const Post& post) {
          std::packaged_task<decltype(work())()> task(work);
          task();
          post([done, result = task.get_future().share()] { done(result); });
        }) {}

 private:
  Inbox inbox_;
};

/// Does `work` on a thread of its own, and then `done` on the caller's. Letting go of the result
/// waits for the work, and cancels `done`. Tests supply their own.
using Worker = std::function<std::shared_ptr<void>(Scheduler::Action work, Scheduler::Action done)>;
[[nodiscard]] Worker worker_for(EventLoop& loop);

/// Runs a helper loop until it is destroyed. As a class's last member, it lets the others be made
/// and destroyed while the loop stands still.
class LoopThread {
 public:
  explicit LoopThread(EventLoop& loop);
  LoopThread(const LoopThread&) = delete;
  LoopThread& operator=(const LoopThread&) = delete;
  ~LoopThread();  // NOLINT(bugprone-exception-escape): only for want of memory.

 private:
  EventLoop& loop_;
  bool ending_ = false;
  std::jthread thread_;
};

}  // namespace ajeeb::platform
