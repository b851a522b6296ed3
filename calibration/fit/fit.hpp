// From a few taught squares to the rest of a calibration.
#pragma once

#include "calibration/workspace.hpp"

namespace ajeeb::calibration {

/// Gives every square that is not taught the model's pose, and marks it unverified. One that is out
/// of reach gets none. Throws InputError if too few are taught.
void complete(Draft& draft);

/// Up to a set's worth of slots in columns beside the board, wherever the robot reaches: White's by
/// the h-file, and Black's by the a-file. If those are too few, more lie along that side's own
/// edge. The workspace must have kinematics.
[[nodiscard]] std::vector<Pose> lay_out_slots(const Workspace& workspace, chess::Color side);

}  // namespace ajeeb::calibration
