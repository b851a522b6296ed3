// Ajeeb's arm, for an Arduino Uno R3, Nano or Mega. See docs/developers/protocol.md.
//
//   D9  base      D5  height     D2  stop button to ground (optional)
//   D10 reach     D6  claw
//
// Those are the servos' pins unless the calibration names others.
// A board with a switch under each square (optional) takes D3, D4, D7, D8 and A0 to A3.
//
// If the build fails on DECIMAL_DIG, read platform.local.txt in this folder.

#include <Arduino.h>

#include "servo_pulses.h"
#include "src/core/controller.h"
#include "switch_scan.h"

namespace {

const uint8_t stop_button = 2;

ajeeb::firmware::Controller controller([](void* /*context*/,
                                          const char* line) { Serial.print(line); },
                                       nullptr, NUM_DIGITAL_PINS);

}  // namespace

void setup() {
  pinMode(stop_button, INPUT_PULLUP);
  servo_pulses::begin();
  Serial.begin(ajeeb::firmware::baud_rate);
  controller.announce();
}

void loop() {
  if (Serial.available() > 0) controller.receive(static_cast<char>(Serial.read()));
  if (digitalRead(stop_button) == LOW) controller.stop();
  if (servo_pulses::take_frame()) {
    controller.advance_frame();
    servo_pulses::set(controller.arm());
    if (controller.wants_switches() && switch_scan::is_free_of(controller.arm().pins()))
      controller.take_switches(switch_scan::scan());
  }
}
