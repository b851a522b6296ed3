#include "servo_pulses.h"

#include <Arduino.h>

namespace servo_pulses {
namespace {

using ajeeb::firmware::joint_count;

// The servos take turns: each has one slot of the frame, and the timer wraps once a slot.
const uint16_t ticks_per_microsecond = F_CPU / 8 / 1000000;
const uint16_t slot_ticks =
    ajeeb::firmware::frame_milliseconds * 1000U / joint_count * ticks_per_microsecond;
const uint16_t rise_tick = 100 * ticks_per_microsecond;

// The serial and clock interrupts can delay ours. So it fires this much early, and then waits for
// the exact tick with interrupts off.
const uint16_t lead_ticks = 30 * ticks_per_microsecond;

struct Output {
  volatile uint8_t* port;
  uint8_t mask;
};

ajeeb::firmware::Pins pins = {};
/// A dummy port, for a joint that has no pin and for an on/off gripper.
volatile uint8_t no_port;
Output outputs[joint_count];
bool gripper_is_switched = false;
volatile uint16_t width_ticks[joint_count];
volatile bool frame_ended = false;

uint8_t joint = 0;
uint16_t edge_tick = rise_tick;

void on_compare() {
  const Output output = outputs[joint];
  const bool rising = edge_tick == rise_tick;
  const uint16_t width = width_ticks[joint];
  const auto level = static_cast<uint8_t>(rising && width > 0 ? *output.port | output.mask
                                                              : *output.port & ~output.mask);
  while (TCNT1 < edge_tick) {
  }
  *output.port = level;

  if (rising && width > 0) {
    edge_tick = rise_tick + width;
  } else {
    edge_tick = rise_tick;
    joint = (joint + 1) % joint_count;
    if (joint == 0) frame_ended = true;
  }
  OCR1B = edge_tick - lead_ticks;
}

/// Call this with interrupts off. A pin that is no longer used stays low.
void use_pins(const ajeeb::firmware::Pins& wanted, bool switched) {
  for (uint8_t i = 0; i < joint_count; ++i) {
    if (pins.of[i] != 0) digitalWrite(pins.of[i], LOW);
    const uint8_t pin = pins.of[i] = wanted.of[i];
    outputs[i] = {&no_port, 0};
    if (pin == 0) continue;
    digitalWrite(pin, LOW);
    pinMode(pin, OUTPUT);
    if (i != ajeeb::firmware::claw || !switched)
      outputs[i] = {portOutputRegister(digitalPinToPort(pin)), digitalPinToBitMask(pin)};
  }
  gripper_is_switched = switched;
}

}  // namespace

void begin() {
  use_pins(ajeeb::firmware::usual_pins, false);
  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS11);  // Count to OCR1A, at an eighth of the clock.
  OCR1A = slot_ticks - 1;
  OCR1B = edge_tick - lead_ticks;
  TCNT1 = 0;
  TIFR1 = _BV(OCF1B);
  TIMSK1 = _BV(OCIE1B);
}

bool take_frame() {
  if (!frame_ended) return false;
  frame_ended = false;
  return true;
}

void set(const ajeeb::firmware::Arm& arm) {
  const bool rewired = memcmp(&pins, &arm.pins(), sizeof pins) != 0 ||
                       gripper_is_switched != arm.has_switched_gripper();
  noInterrupts();
  if (rewired) use_pins(arm.pins(), arm.has_switched_gripper());
  for (uint8_t i = 0; i < joint_count; ++i)
    width_ticks[i] = arm.pulses().of[i] * ticks_per_microsecond;
  interrupts();
  if (gripper_is_switched)
    digitalWrite(pins.of[ajeeb::firmware::claw], arm.gripper_is_on() ? HIGH : LOW);
}

}  // namespace servo_pulses

ISR(TIMER1_COMPB_vect) { servo_pulses::on_compare(); }
