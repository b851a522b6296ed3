#include "bridge/platform/threads.hpp"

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

BackgroundJob::BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work,
                             OnDestruction on_destruction)
    : inbox_(loop), thread_(std::move(work), inbox_.poster()) {
  if (on_destruction == OnDestruction::abandon) thread_.detach();
}

Worker worker_for(EventLoop& loop) {
  return [&loop](Scheduler::Action work, Scheduler::Action done) {
    const auto work_and_report = [work = std::move(work),
                                  done = std::move(done)](const Post& post) {
      work();
      post(done);
    };
    return std::make_shared<BackgroundJob>(loop, work_and_report,
                                           BackgroundJob::OnDestruction::wait);
  };
}

LoopThread::LoopThread(EventLoop& loop)
    : loop_(loop), thread_([this] { loop_.run_until([this] { return ending_; }); }) {}

// NOLINTNEXTLINE(bugprone-exception-escape): posting throws only when out of memory.
LoopThread::~LoopThread() {
  loop_.post([this] { ending_ = true; });
}

}  // namespace ajeeb::platform
