#pragma once

#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

/// A DGT e-board on a serial port. It identifies the piece on each square.
extern const SensorKind dgt_kind;

}  // namespace ajeeb::sensor
