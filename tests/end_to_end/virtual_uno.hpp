#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

struct avr_t;
struct avr_irq_t;

namespace ajeeb::test {

/// An Uno under simavr, running a firmware image, with its serial port on a pseudo-terminal.
class VirtualUno {
 public:
  /// Given the Arduino pin's number and the microseconds, on the simulation's thread.
  using OnPulse = std::function<void(int pin, double width)>;

  VirtualUno(const std::string& image, OnPulse on_pulse);
  VirtualUno(const VirtualUno&) = delete;
  VirtualUno& operator=(const VirtualUno&) = delete;
  ~VirtualUno();

  [[nodiscard]] const std::string& port() const { return port_; }
  /// The host's end of the port, for a test that speaks to the firmware itself.
  [[nodiscard]] int terminal() const { return terminal_; }
  /// The simulation stands still while the result is held.
  [[nodiscard]] std::unique_lock<std::mutex> pause();
  /// Waits while simulated time passes.
  void let_run(double seconds);
  void set_button(bool pressed);
  /// As a real Uno: from now on, opening its port resets it.
  void reset_when_opened();
  /// Its boot loader is deaf for a while, and leaves junk.
  void reset();
  /// It comes back on another port, as ttyACM0 does on ttyACM1. It keeps its power.
  void replug();

  // These are for when it is paused, and for its own callbacks.
  [[nodiscard]] double seconds() const;
  /// From now on it runs no faster than a real one.
  void keep_real_time();
  /// Wires 64 switches to it through four 74HC4067 multiplexers, as docs/sensors.md shows.
  void connect_switches(std::function<bool(const std::string& square)> is_closed);
  /// What becomes of a byte, in either direction.
  std::function<std::string(char)> noise = [](char byte) { return std::string(1, byte); };

 private:
  struct Pin {
    VirtualUno* uno = nullptr;
    int number = 0;
    std::uint64_t rose_at = 0;
  };

  void watch(char port, int bit, int number);
  void drive_signals();
  void plug_in();
  void send_to_host(const std::string& bytes) const;
  void begin_boot();
  void run_a_millisecond();
  void run();

  OnPulse on_pulse_;
  std::function<bool(const std::string&)> is_closed_;
  avr_t* avr_;
  std::deque<Pin> pins_;
  int cable_ = -1;
  int terminal_ = -1;
  int openings_ = -1;
  int boot_milliseconds_left_ = 0;
  std::uint64_t milliseconds_ = 0;
  std::optional<std::chrono::steady_clock::time_point> due_;  ///< Of the next millisecond.
  std::string port_;
  std::mutex mutex_;
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> ending_ = false;
  std::thread thread_;
};

}  // namespace ajeeb::test
