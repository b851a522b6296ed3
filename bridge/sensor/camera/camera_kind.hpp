#pragma once

#include "bridge/sensor/sensor_kind.hpp"

namespace ajeeb::sensor {

/// Its source is a camera's number, a video, or a folder of pictures.
extern const SensorKind camera_kind;

}  // namespace ajeeb::sensor
