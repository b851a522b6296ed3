#pragma once

#include "arm.h"
#include "request.h"
#include "switches.h"

namespace ajeeb {
namespace firmware {

/// The firmware without its hardware: it takes bytes and frame ticks, and gives lines and pulses.
class Controller {
 public:
  using Send = void (*)(void* context, const char* line);

  /// `pin_count` is an Uno's by default.
  Controller(Send send, void* context, uint8_t pin_count = 20)
      : send_(send), context_(context), arm_(pin_count) {}

  /// Sends an unprompted status report.
  void announce();
  void receive(char byte);
  void stop();
  /// Call once for each frame of pulses.
  void advance_frame();

  /// Whether a host has asked for the board's switches. If so, call `take_switches` every frame.
  bool wants_switches() const { return wants_switches_; }
  void take_switches(const Switches& scan);

  const Pulses& pulses() const { return arm_.pulses(); }
  const Arm& arm() const { return arm_; }
  State state() const { return arm_.status().state; }

 private:
  void answer_line();
  Verdict execute(const Request& request);
  void refuse(uint16_t sequence, Verdict verdict);
  void send_status(uint16_t sequence, const char* kind);
  void announce_change();
  void send_switches();
  void send_pulses();

  Send send_;
  void* context_;
  Arm arm_;
  LineReader reader_;
  Status reported_ = {};
  Debouncer switches_;
  bool wants_switches_ = false;

  // The latest request, so that a resent one is answered again but not carried out again.
  uint16_t last_sequence_ = 0;
  uint16_t last_checksum_ = 0;
  Verdict last_verdict_ = Verdict::ok;
};

}  // namespace firmware
}  // namespace ajeeb
