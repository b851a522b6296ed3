#pragma once

// Servo pulses from Timer1. Arduino's Servo library is not used: it is not part of every
// installation, and other interrupts stretch its pulses by several microseconds.

#include "src/core/arm.h"
#include "supported_board.h"

namespace servo_pulses {

void begin();

/// True once for each frame, when its last pulse has ended.
bool take_frame();

/// Sets the pins and the pulse widths for the coming frames. An on/off gripper changes at once.
void set(const ajeeb::firmware::Arm& arm);

}  // namespace servo_pulses
