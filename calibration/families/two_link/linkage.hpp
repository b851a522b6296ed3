#pragma once

#include <complex>

#include "calibration/hardware.hpp"

namespace ajeeb::calibration {

/// A point or a displacement in a plane.
using Vector = std::complex<double>;
[[nodiscard]] Vector vector_at(double length, Degrees angle);
[[nodiscard]] Degrees angle_of(Vector vector);

/// The lengths of an arm of two links, and where it stands at the board. The fit adjusts both.
struct Linkage {
  /// With the lengths that `sizes` states.
  Linkage(const Sizes& sizes, Joint placing_joints, Point its_foot);

  Joint joint_count;  ///< The joints that place the gripper.
  Point middle;       ///< The middle of the board.
  Point foot;         ///< Its z is the height of the shoulder.
  double upper_arm;
  double forearm;
  double offset;
  double hand;
  double elbow_side = 1;  ///< 1 if the elbow points up or to the left, and otherwise -1.
  Point slope;            ///< How much the board rises for each millimetre in x and in y.

  struct Solution {
    Pose angles;
    /// How far the point is out of reach, in millimetres. Unless it is 0, the angles only come as
    /// near to the point as they can.
    double shortfall = 0;
  };
  /// Puts the wrist at that place in the plane of the links, measured from the shoulder. The
  /// solution has two angles: the upper arm's, and the forearm's relative to it. `bend_to_keep`
  /// overrides `elbow_side`.
  [[nodiscard]] Solution reach(Vector wrist, std::optional<Degrees> bend_to_keep) const;

  /// The direction from the foot to the middle of the board.
  [[nodiscard]] Degrees heading() const;
  /// Where `point` lies from the foot, seen from above. The real axis is the heading.
  [[nodiscard]] Vector from_foot(Point point) const;
  /// The height of `point` above a level board.
  [[nodiscard]] double height_of(Point point) const { return point.z + rise_at(point); }
  /// The point at that displacement from the foot, in the board's axes, and at that height above a
  /// level board.
  [[nodiscard]] Point point_at(Vector displacement, double height) const;

 private:
  [[nodiscard]] double rise_at(Point point) const;
};

}  // namespace ajeeb::calibration
