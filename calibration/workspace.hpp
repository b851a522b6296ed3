#pragma once

#include "calibration/draft.hpp"
#include "calibration/reach.hpp"

namespace ajeeb::calibration {

/// The poses that a robot passes through, each by a straight line in its joints.
using Path = std::vector<Pose>;

/// A calibration with the kinematics that fit it: where the gripper is, and the ways between
/// places. It is cheap to copy.
class Workspace {
 public:
  explicit Workspace(const Draft& draft);
  /// Of a calibration that has every square.
  explicit Workspace(const Calibration& calibration)
      : Workspace({calibration, chess::all_squares}) {}

  [[nodiscard]] const Calibration& calibration() const { return *calibration_; }
  /// Null while too few squares are taught.
  [[nodiscard]] const Kinematics* kinematics() const { return kinematics_.get(); }

  /// Where `piece` is gripped at a square's or a slot's pose.
  [[nodiscard]] Pose gripping(chess::Piece piece, const Pose& place) const;
  /// Straight above `pose`, at the height at which a piece passes over the others. Or as
  /// near to that as the robot reaches. It is `pose` itself if that is so high, or if the way up is
  /// unknown.
  [[nodiscard]] Pose hover(const Pose& pose) const;
  /// That share of the way up there.
  [[nodiscard]] Pose raised(const Pose& pose, double share) const;

  /// Up, across and down. It leaves out `from`. A polar arm's firmware plans its own.
  [[nodiscard]] Path path(const Pose& from, const Pose& to) const;

  /// The joint that is nearest to its limit there. An arm's limits apply only once it has
  /// kinematics, because until then its servos' angles say nothing of its links'.
  [[nodiscard]] TightestJoint tightest_joint_at(const Pose& pose) const;
  /// Why the robot cannot take that pose with `spare` degrees left to each limit; empty if it can.
  [[nodiscard]] std::string pose_fault(const Pose& pose, Degrees spare = 0) const;
  /// Why a piece cannot be put at that pose and fetched from it; empty if it can.
  [[nodiscard]] std::string reach_fault(const Pose& place, Degrees spare = 0) const;

 private:
  [[nodiscard]] double carrying_height() const;
  [[nodiscard]] bool reaches(const Pose& pose, Point by) const;
  /// Each adds the poses after `from`, up to `to`.
  void add_vertical(Path& path, const Pose& from, const Pose& to) const;
  void add_level(Path& path, const Pose& from, const Pose& to) const;

  std::shared_ptr<const Calibration> calibration_;
  std::shared_ptr<const Kinematics> kinematics_;
};

}  // namespace ajeeb::calibration
