#include "bridge/platform/inbox.hpp"

#include <mutex>

namespace ajeeb::platform {

struct Inbox::Shared {
  std::mutex mutex;
  EventLoop* loop = nullptr;  ///< Null once the inbox is gone.
};

Inbox::Inbox(EventLoop& loop) : shared_(std::make_shared<Shared>()) {
  shared_->loop = &loop;
  poster_ = [shared = shared_](Scheduler::Action action) {
    const std::lock_guard lock(shared->mutex);
    if (shared->loop == nullptr) return;
    shared->loop->post([shared, action = std::move(action)] {
      if (shared->loop != nullptr) action();
    });
  };
}

Inbox::~Inbox() {
  const std::lock_guard lock(shared_->mutex);
  shared_->loop = nullptr;
}

}  // namespace ajeeb::platform
