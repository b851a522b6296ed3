// An arm whose two links are both driven from the base, so that the forearm's angle is measured
// from level. Its linkage keeps the hand level.

#include "calibration/families/hobby_servos.hpp"
#include "calibration/families/two_link/upright_arm.hpp"
#include "calibration/mechanisms/table.hpp"

namespace ajeeb::calibration {
namespace {

class ParallelLinkArm final : public UprightArm {
 public:
  ParallelLinkArm() : UprightArm("parallel-link", "parallel-link arm", 3) {}

  /// Within its limits, neither kit can lower its claw to the surface that it stands on. So their
  /// boards stand on a platform.
  [[nodiscard]] std::vector<Profile> profiles() const override {
    return {mearm(), eezybotarm_mk2()};
  }

  [[nodiscard]] Degrees bend(const Pose& angles) const override {
    return angles[elbow_joint] - angles[shoulder_joint];
  }

 private:
  [[nodiscard]] Pose to_angles(const Linkage& /*linkage*/,
                               const Directions& directions) const override {
    return {directions.base, directions.shoulder, directions.shoulder + directions.bend};
  }

  /// The links are those of yorkhackspace/meArm, and the limits are the sweeps that it calibrates.
  [[nodiscard]] Profile mearm() const {
    constexpr double board_height = 90;
    Calibration values = with_hobby_servos(*this, {.square = 12,
                                                   .tallest_piece = 20,
                                                   .shoulder_height = 53 - board_height,
                                                   .upper_arm = 80,
                                                   .forearm = 80,
                                                   .offset = 68});
    values.limits = {JointLimit{-45, 45}, JointLimit{45, 135}, JointLimit{-45, 45}};
    return {"mearm", "MeArm", values, board_height};
  }

  /// The links and the limits are those that meisben/easyEEZYbotARM measured. It measures the
  /// forearm from the upper arm, so the shoulder's angle is added here.
  [[nodiscard]] Profile eezybotarm_mk2() const {
    constexpr double board_height = 135;
    Calibration values = with_hobby_servos(*this, {.square = 18,
                                                   .tallest_piece = 35,
                                                   .shoulder_height = 92 - board_height,
                                                   .upper_arm = 135,
                                                   .forearm = 147,
                                                   .offset = 87});
    values.servos[0].gear = 2;
    values.limits = {JointLimit{-30, 30}, JointLimit{39, 120},
                     JointLimit{-70.768, -13.144, 0.3245, 0.2835}};
    return {"eezybotarm-mk2", "EEZYbotARM MK2", values, board_height};
  }
};

}  // namespace

const Mechanism& parallel_link_mechanism() {
  static const ParallelLinkArm row;
  return row;
}

}  // namespace ajeeb::calibration
