#include "bridge/platform/background_job.hpp"

#include <mutex>
#include <thread>

namespace ajeeb::platform {

struct BackgroundJob::Gate {
  std::mutex mutex;
  EventLoop* loop = nullptr;  ///< Null once the job is gone.
};

BackgroundJob::BackgroundJob(EventLoop& loop, std::function<void(const Post&)> work)
    : gate_(std::make_shared<Gate>()) {
  gate_->loop = &loop;
  Post post = [gate = gate_](Scheduler::Action action) {
    const std::lock_guard lock(gate->mutex);
    if (gate->loop == nullptr) return;
    gate->loop->post([gate, action = std::move(action)] {
      if (gate->loop != nullptr) action();
    });
  };
  std::thread(std::move(work), std::move(post)).detach();
}

BackgroundJob::~BackgroundJob() {
  const std::lock_guard lock(gate_->mutex);
  gate_->loop = nullptr;
}

}  // namespace ajeeb::platform
