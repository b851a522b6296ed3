#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "tests/support/pseudo_terminal.hpp"

namespace ajeeb::test {

/// A controller that runs on a thread of its own, with its serial port on a pseudo-terminal.
class VirtualDevice {
 public:
  VirtualDevice() = default;
  VirtualDevice(const VirtualDevice&) = delete;
  VirtualDevice& operator=(const VirtualDevice&) = delete;
  virtual ~VirtualDevice() = default;

  [[nodiscard]] const std::string& port() const { return cable_->port(); }
  /// The host's end of the port, for a test that speaks to the controller itself.
  [[nodiscard]] int terminal() const { return cable_->host_end(); }
  /// The simulation stands still while the result is held.
  [[nodiscard]] std::unique_lock<std::mutex> pause();
  /// Waits while simulated time passes.
  void let_run(double seconds);
  /// It comes back on another port, as ttyACM0 does on ttyACM1. It keeps its power.
  void replug();

  // These are for when it is paused, and for its own callbacks.
  [[nodiscard]] double seconds() const { return static_cast<double>(milliseconds_) / 1000; }
  /// From now on it runs no faster than a real one.
  void keep_real_time();
  /// What becomes of a byte, in either direction.
  std::function<std::string(char)> noise = [](char byte) { return std::string(1, byte); };

 protected:
  // For the constructor and the destructor of the whole.
  void start() {
    thread_ = std::thread([this] { run(); });
  }
  void finish();

  virtual void run_a_millisecond(const std::string& received) = 0;
  [[nodiscard]] const PseudoTerminal& cable() const { return *cable_; }

 private:
  void run();

  std::unique_ptr<PseudoTerminal> cable_ = std::make_unique<PseudoTerminal>();
  std::uint64_t milliseconds_ = 0;
  std::optional<std::chrono::steady_clock::time_point> due_;  ///< Of the next millisecond.
  std::mutex mutex_;
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> ending_ = false;
  std::thread thread_;
};

}  // namespace ajeeb::test
