#pragma once

#include <deque>

#include "tests/end_to_end/virtual_device.hpp"

struct avr_t;
struct avr_irq_t;

namespace ajeeb::test {

/// An Uno under simavr, running a firmware image.
class VirtualUno final : public VirtualDevice {
 public:
  /// Given the Arduino pin's number and the microseconds, on the simulation's thread.
  using OnPulse = std::function<void(int pin, double width)>;

  VirtualUno(const std::string& image, OnPulse on_pulse);
  ~VirtualUno() override;

  void set_button(bool pressed);
  /// As a real Uno: from now on, opening its port resets it.
  void reset_when_opened();
  /// Its boot loader is deaf for a while, and leaves junk.
  void reset();

  // These are for when it is paused, and for its own callbacks.
  [[nodiscard]] bool is_high(int number) const;
  /// Wires up 64 switches through four 74HC4067 multiplexers, as docs/guide/sensors.md shows.
  void connect_switches(std::function<bool(const std::string& square)> is_closed);

 private:
  struct Pin {
    VirtualUno* uno = nullptr;
    int number = 0;
    std::uint64_t rose_at = 0;
  };

  void watch(char port, int bit, int number);
  void drive_signals();
  void begin_boot();
  void run_a_millisecond(const std::string& received) override;

  OnPulse on_pulse_;
  std::function<bool(const std::string&)> is_closed_;
  avr_t* avr_;
  std::deque<Pin> pins_;
  int openings_ = -1;
  int boot_milliseconds_left_ = 0;
};

}  // namespace ajeeb::test
