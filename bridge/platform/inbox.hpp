#pragma once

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

}  // namespace ajeeb::platform
