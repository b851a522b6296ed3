// Whether a robot can reach a board at all, from its sizes alone.
#pragma once

#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {

/// The joint of an arm that is nearest to one of its `JointLimits`, or farthest beyond one.
struct TightestJoint {
  Joint joint = 0;
  Degrees room = 360;  ///< Negative if the joint is beyond its limit.
};
[[nodiscard]] TightestJoint tightest_joint(const JointLimits& limits, const Pose& link_angles);

/// Where an arm of two links has the most room: how far its foot stands behind the middles of the
/// nearest squares, on the board's centre line. Nothing if it reaches the board from nowhere.
[[nodiscard]] std::optional<double> best_standoff(const Calibration& calibration);

/// Why no teaching could make these sizes work, and which would; empty if they may.
[[nodiscard]] std::string size_fault(const Calibration& calibration);

}  // namespace ajeeb::calibration
