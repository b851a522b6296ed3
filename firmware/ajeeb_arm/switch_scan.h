#pragma once

#include "src/core/pulses.h"
#include "src/core/switches.h"

/// Reads 64 switches through four 74HC4067 multiplexers. docs/guide/sensors.md has the wiring.
namespace switch_scan {

/// Whether the arm leaves all the multiplexers' pins free.
bool is_free_of(const ajeeb::firmware::Pins& pins);

/// The multiplexers' pins are not touched until the first call. A scan takes about a millisecond,
/// and never delays the servos' interrupt.
ajeeb::firmware::Switches scan();

}  // namespace switch_scan
