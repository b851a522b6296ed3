#include "tests/end_to_end/virtual_device.hpp"

namespace ajeeb::test {

void VirtualDevice::keep_real_time() {
  if (!due_) due_ = std::chrono::steady_clock::now();
}

std::unique_lock<std::mutex> VirtualDevice::pause() {
  ++waiting_;
  std::unique_lock lock(mutex_);
  --waiting_;
  return lock;
}

void VirtualDevice::let_run(double seconds) {
  const auto now = [this] {
    const auto paused = pause();
    return this->seconds();
  };
  for (const double end = now() + seconds; now() < end;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void VirtualDevice::replug() {
  const auto paused = pause();
  cable_ = std::make_unique<PseudoTerminal>();
}

void VirtualDevice::finish() {
  ending_ = true;
  thread_.join();
}

void VirtualDevice::run() {
  constexpr std::size_t bytes_a_millisecond = 8;  // A little under what 115200 baud carries.
  while (!ending_) {
    while (waiting_ > 0) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    ++milliseconds_;
    run_a_millisecond(cable_->receive(bytes_a_millisecond));
    if (!due_) continue;
    const auto due = *due_ += std::chrono::milliseconds(1);
    lock.unlock();
    std::this_thread::sleep_until(due);
  }
}

}  // namespace ajeeb::test
