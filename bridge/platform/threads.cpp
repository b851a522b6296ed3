#include "bridge/platform/threads.hpp"

namespace ajeeb::platform {

BackgroundJob::BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work)
    : inbox_(loop) {
  std::thread(std::move(work), inbox_.poster()).detach();
}

Worker worker_for(EventLoop& loop) {
  struct Job {
    explicit Job(EventLoop& its_loop) : inbox(its_loop) {}
    Inbox inbox;
    std::jthread thread;
  };
  return [&loop](Scheduler::Action work, Scheduler::Action done) {
    auto job = std::make_shared<Job>(loop);
    job->thread =
        std::jthread([post = job->inbox.poster(), work = std::move(work), done = std::move(done)] {
          work();
          post(done);
        });
    return job;
  };
}

LoopThread::LoopThread(EventLoop& loop)
    : loop_(loop), thread_([this] { loop_.run_until([this] { return ending_; }); }) {}

// NOLINTNEXTLINE(bugprone-exception-escape): posting throws only for want of memory.
LoopThread::~LoopThread() {
  loop_.post([this] { ending_ = true; });
}

}  // namespace ajeeb::platform
