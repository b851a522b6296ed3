#pragma once

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Runs an action on an event loop. Any thread may call it, for as long as it likes.
using Post = std::function<void(Scheduler::Action)>;

/// Takes actions from other threads to an event loop, in order. Those that have not run when it is
/// destroyed never do, so they may use its owner.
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

}  // namespace ajeeb::platform
