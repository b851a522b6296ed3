// An arm in which each servo turns its link relative to the link before it. A fourth joint, the
// wrist, sets the gripper's tilt.

#include <algorithm>

#include "calibration/families/hobby_servos.hpp"
#include "calibration/families/two_link/upright_arm.hpp"
#include "calibration/mechanisms/table.hpp"

namespace ajeeb::calibration {
namespace {

constexpr Joint wrist_joint = 3;

class ArticulatedArm final : public UprightArm {
 public:
  ArticulatedArm() : UprightArm("articulated", "articulated arm", wrist_joint + 1) {}

  /// A Lynxmotion AL5D with a turning wrist. The limits are the ends of its servos' travel in
  /// EricGoldsmith/AL5D-BotBoarduino-PS2, whose arm has longer links on the same joints.
  [[nodiscard]] std::vector<Profile> profiles() const override {
    Calibration values = with_hobby_servos(*this,
                                           {.square = 25,
                                            .tallest_piece = 45,
                                            .shoulder_height = 67,
                                            .upper_arm = 146,
                                            .forearm = 187,
                                            .hand = 100},
                                           5);
    values.limits = {JointLimit{-90, 90}, JointLimit{29, 149}, JointLimit{-167, -22},
                     JointLimit{-93, 87}};
    return {{"six-servo", "A kit arm with six servos, such as the AL5D", values}};
  }

  [[nodiscard]] Joint placing_joints(const Calibration& values) const override {
    return std::min(values.joint_count(), wrist_joint + 1);
  }

  [[nodiscard]] Degrees bend(const Pose& angles) const override { return angles[elbow_joint]; }

 private:
  static bool has_wrist(const Linkage& linkage) { return linkage.joint_count > wrist_joint; }

  [[nodiscard]] Pose to_angles(const Linkage& linkage,
                               const Directions& directions) const override {
    return {directions.base, directions.shoulder, directions.bend,
            has_wrist(linkage) ? directions.tilt - directions.shoulder - directions.bend : 0};
  }

  [[nodiscard]] Degrees tilt(const Linkage& linkage, const Pose& angles) const override {
    if (!has_wrist(linkage)) return straight_down;
    return angles[shoulder_joint] + angles[elbow_joint] + angles[wrist_joint];
  }
};

}  // namespace

const Mechanism& articulated_mechanism() {
  static const ArticulatedArm row;
  return row;
}

}  // namespace ajeeb::calibration
