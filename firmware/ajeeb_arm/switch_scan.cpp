#include "switch_scan.h"

#include <Arduino.h>

namespace switch_scan {
namespace {

const uint8_t line_count = 4;
const uint8_t channel_count = 16;
const uint8_t address_pins[line_count] = {3, 4, 7, 8};
/// Each multiplexer has two ranks. A piece pulls its signal low.
const uint8_t signal_pins[line_count] = {A0, A1, A2, A3};
/// The time that the pull-up needs to charge a switch's wire.
const unsigned settling_microseconds = 20;

void begin() {
  for (uint8_t line = 0; line < line_count; ++line) {
    pinMode(address_pins[line], OUTPUT);
    pinMode(signal_pins[line], INPUT_PULLUP);
  }
}

}  // namespace

bool is_free_of(const ajeeb::firmware::Pins& pins) {
  for (const uint16_t pin : pins.of) {
    for (uint8_t line = 0; line < line_count; ++line) {
      if (pin == address_pins[line] || pin == signal_pins[line]) return false;
    }
  }
  return true;
}

ajeeb::firmware::Switches scan() {
  static bool begun = false;
  if (!begun) begin();
  begun = true;

  ajeeb::firmware::Switches switches = {};
  for (uint8_t channel = 0; channel < channel_count; ++channel) {
    for (uint8_t line = 0; line < line_count; ++line)
      digitalWrite(address_pins[line], (channel >> line & 1) != 0 ? HIGH : LOW);
    delayMicroseconds(settling_microseconds);
    for (uint8_t line = 0; line < line_count; ++line) {
      if (digitalRead(signal_pins[line]) == LOW)
        switches.ranks[2 * line + channel / 8] |= 1 << channel % 8;
    }
  }
  return switches;
}

}  // namespace switch_scan
