#pragma once

#include "calibration/mechanisms/polar/joints.hpp"

namespace ajeeb::calibration {

/// The built-in calibration: an ideal polar arm behind Black's side of a 30.5 cm board.
[[nodiscard]] Calibration default_profile();

}  // namespace ajeeb::calibration
