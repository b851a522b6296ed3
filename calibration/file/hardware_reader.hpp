// The members of a calibration file that say how the robot is built.
#pragma once

#include "calibration/calibration.hpp"
#include "calibration/file/json_tree.hpp"

namespace ajeeb::calibration {

/// Reads `mechanism`, `sizes`, `servos` and `gripper`, and passes over the others. Throws
/// InputError.
[[nodiscard]] Calibration read_hardware(const JsonNode& root);

}  // namespace ajeeb::calibration
