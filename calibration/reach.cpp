#include "calibration/reach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/mechanisms/two_link/linkage.hpp"

namespace ajeeb::calibration {
namespace {

// An elbow cannot fold flat, and near straight a small error in its angle is a large one in height.
constexpr Degrees least_bend = 15;
constexpr Degrees most_bend = 155;

/// The degrees that the tightest joint has to spare over the board; negative if it falls short.
Degrees room_to_spare(const Calibration& values, double standoff) {
  const double width = values.sizes.square;
  const Linkage linkage(values, {3.5 * width, 7 * width + standoff});
  Degrees room = 360;
  std::vector<Pose> poses;
  for (const Point place : {Point{0, 0}, {7, 0}, {0, 7}, {7, 7}, {3.5, 7}}) {
    for (const double height : {0., values.sizes.lift()}) {
      const Pose& angles =
          poses.emplace_back(linkage.solve(place * width + Point{.z = height}).angles);
      const Degrees bend = std::abs(linkage.bend(angles));
      room = std::min(
          {room, bend - least_bend, most_bend - bend, tightest_joint(values.limits, angles).room});
    }
  }
  for (Joint joint = 0; joint < linkage.joint_count(); ++joint) {
    if (values.mechanism == Mechanism::scara && joint == 2) continue;
    const auto [least, most] =
        std::ranges::minmax(poses, {}, [&](const Pose& pose) { return pose[joint]; });
    const Servo& servo = values.servos[joint];
    room = std::min(room, (servo.range / servo.gear - (most[joint] - least[joint])) / 2);
  }
  return room;
}

struct Placement {
  double standoff = 0;
  Degrees room = 0;  ///< It is 0 if the arm reaches the board from nowhere.
};

Placement best_placement(const Calibration& values) {
  constexpr int tries = 100;
  const Sizes& sizes = values.sizes;
  Placement best;
  for (int step = 1; step < tries; ++step) {
    const double standoff = (sizes.upper_arm + sizes.forearm + sizes.offset) * step / tries;
    if (standoff <= sizes.offset) continue;
    if (const Degrees room = room_to_spare(values, standoff); room > best.room)
      best = {standoff, room};
  }
  return best;
}

/// By how much the board should be raised for the arm to have the most room; negative to lower it.
/// Nothing if the arm reaches it at no height.
std::optional<double> best_rise(const Calibration& values) {
  constexpr int step_in_millimetres = 5;
  const auto farthest = static_cast<int>(values.sizes.upper_arm + values.sizes.forearm);
  const int steps = values.has_upright_links() ? std::min(farthest / step_in_millimetres, 60) : 0;
  std::optional<double> best;
  Degrees most_room = 0;
  Calibration raised = values;
  for (int step = -steps; step <= steps; ++step) {
    raised.sizes.shoulder_height = values.sizes.shoulder_height - step * step_in_millimetres;
    if (const Degrees room = best_placement(raised).room; room > most_room) {
      most_room = room;
      best = step * step_in_millimetres;
    }
  }
  return best;
}

std::string arm_fault(const Calibration& values) {
  const Sizes& sizes = values.sizes;
  if (const double stroke = sizes.lift_per_degree * values.servos[2].range;
      values.mechanism == Mechanism::scara && stroke < sizes.lift()) {
    return fmt::format(
        "the lift rises {:.0f} mm, but a piece must rise {:.0f} to pass over the tallest", stroke,
        sizes.lift());
  }
  if (best_standoff(values)) return "";
  if (const std::optional<double> rise = best_rise(values)) {
    return fmt::format(
        "the arm's joints cannot reach the board at this height. {} the board by {:g} mm, and give "
        "the shoulder's height above it as {:g}",
        *rise > 0 ? "Raise" : "Lower", std::abs(*rise), sizes.shoulder_height - *rise);
  }
  Calibration smaller = values;
  for (smaller.sizes.square = std::floor(sizes.square); smaller.sizes.square > 0;
       --smaller.sizes.square) {
    if (best_standoff(smaller)) break;
  }
  return fmt::format(
      "a board with squares of {:g} mm is beyond this arm's reach, wherever it stands. With "
      "pieces of {:g} mm, it reaches {}",
      sizes.square, sizes.tallest_piece,
      smaller.sizes.square > 0 ? fmt::format("squares of up to {:g} mm", smaller.sizes.square)
                               : "no board");
}

std::string gantry_fault(const Calibration& values) {
  const Sizes& sizes = values.sizes;
  const bool slides = values.mechanism == Mechanism::under_board;
  const double needed = slides ? 8 * sizes.square + 2 * sizes.lag : 7 * sizes.square;
  if (std::min(sizes.travel_x, sizes.travel_y) < needed)
    return fmt::format("a board with squares of {:g} mm needs {:.0f} mm of travel in both X and Y",
                       sizes.square, needed);
  if (!slides && sizes.travel_z < sizes.lift())
    return fmt::format("Z travels {:g} mm, but a piece must rise {:.0f} to pass over the tallest",
                       sizes.travel_z, sizes.lift());
  // A piece that is pushed out of a lane must not meet the one beyond it.
  if (const double widest = 0.75 * sizes.square - (sizes.sliding_clearance() - sizes.piece_base);
      slides && sizes.piece_base > widest) {
    return fmt::format(
        "pieces of {:g} mm cannot be slid past each other on squares of {:g} mm. The widest that "
        "can are {:.0f} mm",
        sizes.piece_base, sizes.square, std::floor(widest));
  }
  return "";
}

}  // namespace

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

std::optional<double> best_standoff(const Calibration& calibration) {
  const Placement best = best_placement(calibration);
  return best.room > 0 ? std::optional(best.standoff) : std::nullopt;
}

std::string size_fault(const Calibration& calibration) {
  if (calibration.is_polar()) return "";
  if (const Sizes& sizes = calibration.sizes;
      calibration.mechanism != Mechanism::under_board && sizes.tallest_piece < sizes.square / 4)
    return fmt::format(
        "the tallest piece is {:g} mm on squares of {:g} mm. Are both in millimetres?",
        sizes.tallest_piece, sizes.square);
  return calibration.is_gantry() ? gantry_fault(calibration) : arm_fault(calibration);
}

}  // namespace ajeeb::calibration
