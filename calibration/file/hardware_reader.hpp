// The members of a calibration file that say how the robot is built.
#pragma once

#include "calibration/calibration.hpp"
#include "calibration/file/json_tree.hpp"

namespace ajeeb::calibration {

/// Reads `mechanism`, `controller`, `sizes`, `gripper`, `servos` and `limits`, and ignores the
/// other members. Throws InputError.
[[nodiscard]] Calibration read_hardware(const JsonNode& root);

}  // namespace ajeeb::calibration
