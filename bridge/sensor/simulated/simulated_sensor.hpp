#pragma once

#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

/// A camera over a simulated board.
extern const SensorKind simulated_kind;

}  // namespace ajeeb::sensor
