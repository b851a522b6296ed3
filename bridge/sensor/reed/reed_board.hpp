#pragma once

#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

/// A board of reed switches or Hall sensors, which Ajeeb's firmware scans and reports.
extern const SensorKind reed_kind;

}  // namespace ajeeb::sensor
