// The two ways to say where a gripper is: by the robot's joints, and by a point over the board.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::calibration {

using Degrees = double;

/// The index of a joint, counted from the robot's foot outwards, or of a gantry's axis.
using Joint = std::size_t;
inline constexpr Joint most_joints = 6;

/// A value for each joint: a servo's angle in degrees, or an axis's machine coordinate in
/// millimetres. A joint that the robot lacks is 0.
struct Pose {
  std::array<double, most_joints> values{};

  double& operator[](Joint joint) { return values.at(joint); }
  double operator[](Joint joint) const { return values.at(joint); }
  bool operator==(const Pose&) const = default;
};
using SquarePoses = chess::BySquare<Pose>;
/// The poses that a robot passes through. From one to the next, every joint moves evenly.
using Path = std::vector<Pose>;

/// Interpolates every joint: a `share` of 0 gives `from`, and 1 gives `to`.
[[nodiscard]] inline Pose between(const Pose& from, const Pose& to, double share) {
  Pose pose;
  for (Joint joint = 0; joint < most_joints; ++joint)
    pose[joint] = std::lerp(from[joint], to[joint], share);
  return pose;
}

/// Rounds every joint to that many decimal places.
[[nodiscard]] inline Pose rounded(Pose pose, int places) {
  const double scale = std::pow(10, places);
  for (double& value : pose.values) value = std::round(value * scale) / scale;
  return pose;
}

/// A pose together with the claw's angle.
struct FullPose {
  Pose pose;
  Degrees claw = 0;

  bool operator==(const FullPose&) const = default;
};

/// In millimetres from the middle of a1. x runs towards the h-file, y towards the eighth rank, and
/// z upwards from the height at which a piece is gripped.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator*(Point a, double by) { return {a.x * by, a.y * by, a.z * by}; }
  bool operator==(const Point&) const = default;
};

/// The horizontal distance. Height is ignored.
[[nodiscard]] inline double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace ajeeb::calibration
