#pragma once

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// Throws InputError, naming the square, if an angle is beyond its servo, if a square is not below
/// the carrying height, or if a square is far from where the others put it.
void check(const Calibration& calibration);

}  // namespace ajeeb::calibration
