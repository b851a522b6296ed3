#pragma once

#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {

/// The geometry of an arm of two links: parallel-link, articulated or SCARA. It knows no servos, so
/// a pose here has the joints' own angles, and a SCARA's lift in millimetres.
///
/// A base's angle is 0 towards the middle of the board, and a shoulder's is 0 when level. A
/// parallel-link arm's forearm is measured from the level too, and any other link from the one
/// before it.
struct Linkage {
  /// As the calibration's sizes have it.
  Linkage(const Calibration& calibration, Point its_foot);

  Mechanism mechanism;
  bool has_wrist;
  Point middle;  ///< Of the board.
  Point foot;    ///< Its z is the shoulder's.
  double upper_arm;
  double forearm;
  double offset;
  double hand;
  double elbow_side = 1;  ///< Up, or for a SCARA to the left; -1 for the other way.
  Point slope;            ///< How the board rises under the arm, for each millimetre in x and y.

  /// Those that place the gripper. Any others are held still.
  [[nodiscard]] Joint joint_count() const { return has_wrist ? 4 : 3; }

  struct Solution {
    Pose angles;
    double shortfall = 0;  ///< In millimetres. Unless it is 0, the angles only come nearest.
  };
  [[nodiscard]] Solution solve(Point point) const;
  [[nodiscard]] Solution solve_from(const Pose& angles, Point by) const;
  [[nodiscard]] std::vector<Point> skeleton(const Pose& angles) const;
  /// How far the elbow is from straight.
  [[nodiscard]] Degrees bend(const Pose& angles) const;

 private:
  [[nodiscard]] Solution solve(Point point, double side, Degrees pitch) const;
  [[nodiscard]] Degrees pitch_of(const Pose& angles) const;
  [[nodiscard]] double rise_at(Point point) const;
  [[nodiscard]] Degrees heading() const;
};

}  // namespace ajeeb::calibration
