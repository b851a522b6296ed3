// The fit of an arm of two links. It finds where the foot stands, and each servo's zero and which
// way it turns. The links' lengths and the servos' degrees may differ a little from what is stated.

#include <algorithm>
#include <numbers>
#include <numeric>

#include "calibration/fit/least_squares.hpp"
#include "calibration/mechanisms/two_link/linkage.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

// How far each is expected to be out: a standard deviation.
constexpr Degrees teaching_error = 0.7;
constexpr double link_error = 2;
constexpr double offset_error = 6;
constexpr double height_error = 15;
constexpr double slope_error = 0.01;
constexpr double share_of_gain_error = 0.05;

class ArmKinematics final : public Kinematics {
 public:
  explicit ArmKinematics(const Linkage& its_linkage) : linkage(its_linkage) {}

  [[nodiscard]] std::optional<Pose> pose_at(Point point) const override {
    return to_servos(linkage.solve(point), zero);
  }
  [[nodiscard]] std::optional<Pose> moved(const Pose& pose, Point by) const override {
    return to_servos(linkage.solve_from(to_angles(pose), by), pose);
  }
  [[nodiscard]] std::vector<Point> skeleton(const Pose& pose) const override {
    return linkage.skeleton(to_angles(pose));
  }
  [[nodiscard]] std::optional<Pose> link_angles(const Pose& pose) const override {
    Pose angles = to_angles(pose);
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint)
      angles[joint] += correction[joint];
    return angles;
  }

  Linkage linkage;
  // A servo's angle is its zero, plus its gain times its joint's. A joint that does not place the
  // gripper stays at its zero.
  Pose zero;
  Pose gain;
  Pose correction;  ///< Of the links' angles, for comparing them with their limits.

 private:
  [[nodiscard]] Pose to_angles(const Pose& pose) const {
    Pose angles;
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint)
      angles[joint] = (pose[joint] - zero[joint]) / gain[joint];
    return angles;
  }

  [[nodiscard]] std::optional<Pose> to_servos(const Linkage::Solution& solution, Pose pose) const {
    if (solution.shortfall > 0) return std::nullopt;
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint)
      pose[joint] = zero[joint] + gain[joint] * solution.angles[joint];
    return pose;
  }
};

class ArmFitter {
 public:
  ArmFitter(const Calibration& calibration, Bitboard known)
      : calibration_(calibration), known_(known), stated_(calibration, {}) {
    for (const Square square : known) {
      for (Joint joint = 0; joint < most_joints; ++joint)
        mean_[joint] += calibration.squares[square][joint] / known.count();
    }
  }

  [[nodiscard]] ArmKinematics best() const {
    constexpr std::size_t starts_refined = 3;
    std::vector<std::pair<double, ArmKinematics>> fits;
    for (const ArmKinematics& start : survey()) fits.emplace_back(misfit(start), start);
    const auto by_misfit = [](const auto& fit) { return fit.first; };
    std::ranges::stable_sort(fits, {}, by_misfit);
    fits.erase(fits.begin() + starts_refined, fits.end());
    for (auto& [cost, arm] : fits) {
      arm = refined(arm);
      cost = misfit(arm);
    }
    return std::ranges::min(fits, {}, by_misfit).second;
  }

 private:
  [[nodiscard]] bool is_lift(Joint joint) const {
    return calibration_.mechanism == Mechanism::scara && joint == 2;
  }

  [[nodiscard]] double stated_gain(Joint joint) const {
    return is_lift(joint) ? 1 / calibration_.sizes.lift_per_degree
                          : calibration_.servos[joint].gear;
  }

  /// Arms on rings around the board.
  [[nodiscard]] std::vector<ArmKinematics> survey() const {
    constexpr int directions = 24;
    const double reach = stated_.upper_arm + stated_.forearm + stated_.offset;
    std::vector<ArmKinematics> arms;
    for (int direction = 0; direction < directions; ++direction) {
      const double angle = 2 * std::numbers::pi * direction / directions;
      for (const double share : {0.35, 0.45, 0.55, 0.65, 0.75}) {
        Linkage linkage(calibration_,
                        stated_.middle + Point{std::cos(angle), std::sin(angle)} * (share * reach));
        arms.push_back(with_servos(linkage));
        linkage.elbow_side = -1;
        if (linkage.mechanism == Mechanism::scara) arms.push_back(with_servos(linkage));
      }
    }
    return arms;
  }

  /// Each turns the way that the taught squares say, and is right on average.
  [[nodiscard]] ArmKinematics with_servos(const Linkage& linkage) const {
    Pose mean_angles;
    Pose covariance;
    for (const Square square : known_) {
      const Pose angles = linkage.solve(middle_of(square, calibration_.sizes)).angles;
      for (Joint joint = 0; joint < linkage.joint_count(); ++joint) {
        mean_angles[joint] += angles[joint] / known_.count();
        covariance[joint] += angles[joint] * (calibration_.squares[square][joint] - mean_[joint]);
      }
    }
    ArmKinematics arm(linkage);
    arm.zero = mean_;
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint) {
      // A flat board does not show which way a lift goes, but the rest pose is above it.
      const double sign =
          is_lift(joint) ? calibration_.rest[joint] - mean_[joint] : covariance[joint];
      arm.gain[joint] = std::copysign(stated_gain(joint), sign);
      arm.zero[joint] -= arm.gain[joint] * mean_angles[joint];
    }
    return arm;
  }

  /// Each in standard deviations.
  [[nodiscard]] Numbers residuals(const ArmKinematics& arm) const {
    const Linkage& linkage = arm.linkage;
    Numbers all = {(linkage.foot.z - stated_.foot.z) / height_error,
                   (linkage.upper_arm - stated_.upper_arm) / link_error,
                   (linkage.forearm - stated_.forearm) / link_error,
                   (linkage.offset - stated_.offset) / offset_error,
                   linkage.slope.x / slope_error,
                   linkage.slope.y / slope_error};
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint)
      all.push_back((std::abs(arm.gain[joint]) / stated_gain(joint) - 1) / share_of_gain_error);
    for (const Square square : known_) {
      const auto [angles, shortfall] = linkage.solve(middle_of(square, calibration_.sizes));
      all.push_back(shortfall);
      for (Joint joint = 0; joint < linkage.joint_count(); ++joint) {
        const Degrees expected = arm.zero[joint] + arm.gain[joint] * angles[joint];
        all.push_back((calibration_.squares[square][joint] - expected) / teaching_error);
      }
    }
    return all;
  }

  [[nodiscard]] double misfit(const ArmKinematics& arm) const {
    const Numbers all = residuals(arm);
    return std::inner_product(all.begin(), all.end(), all.begin(), 0.0);
  }

  [[nodiscard]] ArmKinematics refined(ArmKinematics arm) const {
    Linkage& linkage = arm.linkage;
    std::vector<double*> free = {&linkage.foot.x,    &linkage.foot.y,  &linkage.foot.z,
                                 &linkage.upper_arm, &linkage.forearm, &linkage.offset,
                                 &linkage.slope.x,   &linkage.slope.y};
    for (Joint joint = 0; joint < linkage.joint_count(); ++joint)
      free.insert(free.end(), {&arm.zero[joint], &arm.gain[joint]});
    Numbers start(free.size());
    std::ranges::transform(free, start.begin(), [](const double* value) { return *value; });
    const auto take = [&](const Numbers& values) {
      for (std::size_t index = 0; index < free.size(); ++index) *free[index] = values[index];
    };
    take(minimise(start, [&](const Numbers& values) {
      take(values);
      return residuals(arm);
    }));
    return arm;
  }

  const Calibration& calibration_;
  Bitboard known_;
  Linkage stated_;
  Pose mean_;  ///< Of the known squares.
};

/// Nine squares fix the gripper's place far better than the links' own angles. The arm did reach
/// the taught squares, so if the fit puts one at or just beyond a limit, it is the fit that is out.
Pose correction_for(const ArmKinematics& arm, const Calibration& calibration, Bitboard known) {
  constexpr Degrees least_room = 1;
  constexpr Degrees most_correction = 4;
  Pose correction;
  for (Joint joint = 0; joint < arm.linkage.joint_count(); ++joint) {
    const std::optional<JointLimit>& limit = calibration.limits.at(joint);
    if (!limit) continue;
    Degrees up = 0;
    Degrees down = 0;
    for (const Square square : known) {
      const Pose angles = arm.link_angles(calibration.squares[square]).value();
      const auto [least, most] =
          limit->range_at(angles[shoulder_joint] + correction[shoulder_joint]);
      up = std::max(up, least + least_room - angles[joint]);
      down = std::max(down, angles[joint] - (most - least_room));
    }
    correction[joint] = std::clamp(up - down, -most_correction, most_correction);
  }
  return correction;
}

}  // namespace

std::unique_ptr<Kinematics> fit_linked_arm(const Calibration& calibration, Bitboard known) {
  ArmKinematics arm = ArmFitter(calibration, known).best();
  arm.correction = correction_for(arm, calibration, known);
  return std::make_unique<ArmKinematics>(arm);
}

}  // namespace ajeeb::calibration
