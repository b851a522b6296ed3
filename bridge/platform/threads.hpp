// Threads for work that must not block the main event loop.
#pragma once

#include <concepts>
#include <future>
#include <thread>

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Runs an action on an event loop. Any thread may call it, even after the loop has gone.
using Post = std::function<void(Scheduler::Action)>;

/// Passes actions from other threads to an event loop, in order. Destroying it cancels the actions
/// that have not run yet, so they may safely refer to the inbox's owner.
class Inbox {
 public:
  explicit Inbox(EventLoop& loop);
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox();

  void post(Scheduler::Action action) const { poster_(std::move(action)); }
  /// For a thread that may outlive the inbox.
  [[nodiscard]] const Post& poster() const { return poster_; }

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  Post poster_;
};

/// Runs work on a thread of its own, and brings its results back to an event loop.
class BackgroundJob {
 public:
  /// What happens to work that is still running when the job is destroyed. A read that may block
  /// for ever must be abandoned, since nothing portable interrupts it. Such work must own
  /// everything that it uses.
  enum class OnDestruction : bool { abandon, wait };

  /// Actions that the work posts run on `loop`, unless the job has been destroyed by then.
  BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work,
                OnDestruction on_destruction = OnDestruction::abandon);
  /// Calls `done` on `loop` with a future that holds what `work` returned or threw.
  template <std::invocable Work, class Done>
  BackgroundJob(EventLoop& loop, Work work, Done done)
      : BackgroundJob(loop, [work = std::move(work), done = std::move(done)](const Post& post) {
          std::packaged_task<decltype(work())()> task(work);
          task();
          post([done, result = task.get_future().share()] { done(result); });
        }) {}

 private:
  Inbox inbox_;
  std::jthread thread_;
};

/// Runs `work` on another thread, and then `done` on the caller's. Destroying the returned handle
/// waits for the work and cancels `done`. Tests substitute a worker that runs in simulated time.
using Worker = std::function<std::shared_ptr<void>(Scheduler::Action work, Scheduler::Action done)>;
[[nodiscard]] Worker worker_for(EventLoop& loop);

/// Runs a helper loop on its own thread until it is destroyed. Declare it as a class's last member,
/// so that the loop is not running while the other members are constructed and destroyed.
class LoopThread {
 public:
  explicit LoopThread(EventLoop& loop);
  LoopThread(const LoopThread&) = delete;
  LoopThread& operator=(const LoopThread&) = delete;
  ~LoopThread();  // NOLINT(bugprone-exception-escape): only when out of memory.

 private:
  EventLoop& loop_;
  bool ending_ = false;
  std::jthread thread_;
};

}  // namespace ajeeb::platform
