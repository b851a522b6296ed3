#include "calibration/mechanisms/two_link/linkage.hpp"

#include <algorithm>
#include <complex>
#include <numbers>

namespace ajeeb::calibration {
namespace {

/// A point or a step in a plane.
using Vector = std::complex<double>;

constexpr double radian = 180 / std::numbers::pi;
constexpr Degrees straight_down = -90;
/// Above the board, in millimetres. The fit corrects it.
constexpr double usual_grip_height = 12;

Vector step(double length, Degrees angle) { return length * std::polar(1.0, angle / radian); }
Degrees angle_of(Vector vector) { return std::arg(vector) * radian; }

/// The angle of a triangle that lies opposite `side`.
Degrees opposite(double side, double one, double other) {
  return radian * std::acos(std::clamp(
                      (one * one + other * other - side * side) / (2 * one * other), -1., 1.));
}

}  // namespace

Linkage::Linkage(const Calibration& calibration, Point its_foot)
    : mechanism(calibration.mechanism),
      has_wrist(mechanism == Mechanism::articulated && calibration.joint_count() > 3),
      middle{3.5 * calibration.sizes.square, 3.5 * calibration.sizes.square},
      foot{its_foot.x, its_foot.y, calibration.sizes.shoulder_height - usual_grip_height},
      upper_arm(calibration.sizes.upper_arm),
      forearm(calibration.sizes.forearm),
      offset(calibration.sizes.offset),
      hand(calibration.sizes.hand) {}

Degrees Linkage::heading() const { return angle_of({middle.x - foot.x, middle.y - foot.y}); }

double Linkage::rise_at(Point point) const {
  return slope.x * (point.x - middle.x) + slope.y * (point.y - middle.y);
}

Degrees Linkage::bend(const Pose& angles) const {
  if (mechanism == Mechanism::scara) return angles[1];
  return mechanism == Mechanism::parallel_link ? angles[2] - angles[1] : angles[2];
}

Degrees Linkage::pitch_of(const Pose& angles) const {
  return has_wrist ? angles[1] + angles[2] + angles[3] : straight_down;
}

Linkage::Solution Linkage::solve(Point point) const {
  return solve(point, elbow_side, straight_down);
}

Linkage::Solution Linkage::solve_from(const Pose& angles, Point by) const {
  return solve(skeleton(angles).back() + by, bend(angles) <= 0 ? 1 : -1, pitch_of(angles));
}

Linkage::Solution Linkage::solve(Point point, double side, Degrees pitch) const {
  const Vector from_foot = Vector(point.x - foot.x, point.y - foot.y) * step(1, -heading());
  const double height = point.z + rise_at(point);
  // In the plane of the two links, from the shoulder.
  const Vector wrist =
      mechanism == Mechanism::scara
          ? from_foot
          : Vector(std::abs(from_foot) - offset, height - foot.z) - step(hand, pitch);
  const double span = std::max(std::abs(wrist), 1e-6);
  const Degrees shoulder = angle_of(wrist) + side * opposite(forearm, upper_arm, span);
  const Degrees elbow = side * (opposite(span, upper_arm, forearm) - 180);

  Solution solution{.shortfall = std::max(
                        {0., span - upper_arm - forearm, std::abs(upper_arm - forearm) - span})};
  if (mechanism == Mechanism::scara) {
    solution.angles = {shoulder, elbow, height};
  } else if (mechanism == Mechanism::parallel_link) {
    solution.angles = {angle_of(from_foot), shoulder, shoulder + elbow};
  } else {
    solution.angles = {angle_of(from_foot), shoulder, elbow,
                       has_wrist ? pitch - shoulder - elbow : 0};
  }
  return solution;
}

std::vector<Point> Linkage::skeleton(const Pose& angles) const {
  const bool is_flat = mechanism == Mechanism::scara;
  const Degrees shoulder = angles[is_flat ? 0 : 1];
  const Vector elbow = step(upper_arm, shoulder);
  const Vector wrist = elbow + step(forearm, shoulder + bend(angles));
  std::vector<Vector> in_plane = {{}, elbow, wrist};
  if (!is_flat) in_plane.push_back(wrist + offset + step(hand, pitch_of(angles)));

  std::vector<Point> points;
  for (const Vector at : in_plane) {
    const Vector from_foot =
        is_flat ? at * step(1, heading()) : step(at.real(), heading() + angles[0]);
    Point point{foot.x + from_foot.real(), foot.y + from_foot.imag()};
    point.z = (is_flat ? angles[2] : foot.z + at.imag()) - rise_at(point);
    points.push_back(point);
  }
  return points;
}

}  // namespace ajeeb::calibration
