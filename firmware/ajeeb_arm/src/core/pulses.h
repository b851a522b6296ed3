#pragma once

// The core is C++11 with no standard library, so that it builds for an AVR and into the bridge.

#include <stdint.h>

namespace ajeeb {
namespace firmware {

/// The first three joints are named as on the reference arm. Three more may follow the claw.
enum Joint : uint8_t { base, reach, height, claw };
const uint8_t joint_count = 7;

/// Every servo gets one pulse a frame.
const uint16_t frame_milliseconds = 20;

/// Pulse widths in microseconds, by Joint. 0 is no pulse.
struct Pulses {
  uint16_t of[joint_count];
};

/// The Arduino pin of each Joint. 0 is none.
struct Pins {
  uint16_t of[joint_count];
};
const Pins usual_pins = {{9, 10, 5, 6, 0, 0, 0}};
/// The lower pins are taken by the serial port and the stop button.
const uint8_t first_free_pin = 3;

/// The most points that a path may have, including its start.
const uint8_t most_points = 40;

/// The firmware refuses joint limits beyond these.
const uint16_t shortest_pulse = 400;
const uint16_t longest_pulse = 2600;

/// The most that base and reach may move without a lift.
const uint16_t longest_jog = 40;

/// The host's settings for one servo. Speeds are in microseconds of pulse width per second.
struct JointSetup {
  uint16_t least;
  uint16_t most;
  uint16_t rest;
  uint16_t rising_speed;
  uint16_t falling_speed;
  /// An on/off output. It changes at once, and then gets the time that a servo of this speed would.
  bool switched;

  bool allows(uint16_t pulse) const { return pulse >= least && pulse <= most; }
};

}  // namespace firmware
}  // namespace ajeeb
