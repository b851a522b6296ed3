#pragma once

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// A model arm behind Black's side of a 30.5 cm board; docs/calibration.md gives its measurements.
[[nodiscard]] Calibration default_profile();

}  // namespace ajeeb::calibration
