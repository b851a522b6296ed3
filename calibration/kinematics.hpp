#pragma once

#include <cmath>
#include <memory>

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// In millimetres from the middle of a1: towards the h-file, towards the eighth rank, and up from
/// where a piece is gripped.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator*(Point a, double by) { return {a.x * by, a.y * by, a.z * by}; }
  bool operator==(const Point&) const = default;
};

/// As seen from above.
[[nodiscard]] inline double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

[[nodiscard]] inline Point middle_of(chess::Square square, const Sizes& sizes) {
  return {file_of(square) * sizes.square, rank_of(square) * sizes.square};
}

/// How one robot's poses and the points over its board go together. A pose that it gives may be
/// outside a joint's range.
class Kinematics {
 public:
  virtual ~Kinematics() = default;

  /// With the gripper pointing down. Nothing if the links cannot reach there.
  [[nodiscard]] virtual std::optional<Pose> pose_at(Point point) const = 0;
  /// With the gripper's tilt as it is, and an elbow on the side that it is. Likewise.
  [[nodiscard]] virtual std::optional<Pose> moved(const Pose& pose, Point by) const = 0;
  /// The foot, each joint, and last the gripper.
  [[nodiscard]] virtual std::vector<Point> skeleton(const Pose& pose) const = 0;
  /// The angles that an arm's `JointLimits` apply to. Nothing for a robot that has no links.
  [[nodiscard]] virtual std::optional<Pose> link_angles(const Pose& /*pose*/) const {
    return std::nullopt;
  }

  [[nodiscard]] Point gripper_at(const Pose& pose) const { return skeleton(pose).back(); }
};

/// Whether these are enough squares, and spread widely enough, for a fit.
[[nodiscard]] bool can_fit(const Calibration& calibration, chess::Bitboard squares);

/// Fitted to the `known` squares, which `can_fit`.
[[nodiscard]] std::unique_ptr<Kinematics> fit_kinematics(const Calibration& calibration,
                                                         chess::Bitboard known);

// The same, for each family of mechanisms.
[[nodiscard]] std::unique_ptr<Kinematics> fit_polar(const Calibration& calibration,
                                                    chess::Bitboard known);
[[nodiscard]] std::unique_ptr<Kinematics> fit_linked_arm(const Calibration& calibration,
                                                         chess::Bitboard known);
[[nodiscard]] std::unique_ptr<Kinematics> fit_gantry(const Calibration& calibration,
                                                     chess::Bitboard known);

}  // namespace ajeeb::calibration
