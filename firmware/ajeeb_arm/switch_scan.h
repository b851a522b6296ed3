#pragma once

#include "src/core/pulses.h"
#include "src/core/switches.h"

/// Reads a board's 64 switches through four 74HC4067 multiplexers. docs/sensors.md has the wiring.
namespace switch_scan {

/// Whether the arm has none of its pins.
bool is_free_of(const ajeeb::firmware::Pins& pins);

/// Its pins are left alone until the first call. It takes about a millisecond, and never holds
/// up the servos' interrupt.
ajeeb::firmware::Switches scan();

}  // namespace switch_scan
