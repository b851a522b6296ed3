#include "calibration/hardware.hpp"

#include <algorithm>

namespace ajeeb::calibration {

TightestJoint tightest_joint(const JointLimits& limits, const Pose& link_angles) {
  TightestJoint tightest;
  for (Joint joint = 0; joint < most_joints; ++joint) {
    const std::optional<JointLimit>& limit = limits.at(joint);
    if (!limit) continue;
    const auto [least, most] = limit->range_at(link_angles[shoulder_joint]);
    const Degrees room = std::min(link_angles[joint] - least, most - link_angles[joint]);
    if (room < tightest.room) tightest = {joint, room};
  }
  return tightest;
}

}  // namespace ajeeb::calibration
