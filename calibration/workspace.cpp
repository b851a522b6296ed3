#include "calibration/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ajeeb::calibration {
namespace {

// In millimetres: how far a path may stray from the vertical, and sag below the carrying height.
constexpr double most_drift = 0.7;
constexpr double most_sag = 2;
// So that a whole transfer fits in the firmware: four vertical parts and two level ones.
constexpr int most_vertical_steps = 5;
constexpr int most_level_steps = 7;

/// The fewest even steps from `from` whose middles are all `good`, or else `most` of them.
/// `pose_at` is given the share of the way.
template <class PoseAt, class Good>
Path fewest_steps(const Pose& from, int most, PoseAt pose_at, Good good) {
  for (int count = 1;; ++count) {
    Path steps;
    bool all_good = true;
    for (int step = 1; step <= count; ++step) {
      const Pose before = steps.empty() ? from : steps.back();
      steps.push_back(pose_at(static_cast<double>(step) / count));
      for (const double share : {0.25, 0.5, 0.75})
        all_good = all_good && good(between(before, steps.back(), share));
    }
    if (all_good || count == most) return steps;
  }
}

}  // namespace

Workspace::Workspace(const Draft& draft)
    : calibration_(std::make_shared<Calibration>(draft.values)) {
  for (const chess::Bitboard known : {draft.taught(), draft.given}) {
    if (!kinematics_ && can_fit(draft.values, known))
      kinematics_ = fit_kinematics(draft.values, known);
  }
}

double Workspace::carrying_height() const {
  return calibration_->sizes.lift() +
         std::max(std::ranges::max(calibration_->grip_heights.values), 0.);
}

Pose Workspace::gripping(chess::Piece piece, const Pose& place) const {
  const double height = calibration_->grip_heights[type_of(piece)];
  if (height == 0) return place;
  if (calibration_->is_polar())
    return {place[base_joint], place[reach_joint], place[height_joint] + height};
  return kinematics_ ? kinematics_->moved(place, {.z = height}).value_or(place) : place;
}

Pose Workspace::hover(const Pose& pose) const { return raised(pose, 1); }

Pose Workspace::raised(const Pose& pose, double share) const {
  const Calibration& values = *calibration_;
  if (values.mechanism == Mechanism::under_board) return pose;
  if (values.is_polar() || (values.is_gantry() && !kinematics_)) {
    Pose above = pose;
    above[2] = std::lerp(pose[2], values.rest[2], share);
    return above;
  }
  double left = kinematics_ ? carrying_height() - kinematics_->gripper_at(pose).z : 0;
  while (left > most_drift && !reaches(pose, {.z = left})) left -= std::max(left / 10, 1.);
  if (left <= most_drift) return pose;
  return kinematics_->moved(pose, {.z = share * left}).value_or(pose);
}

bool Workspace::reaches(const Pose& pose, Point by) const {
  const std::optional<Pose> there = kinematics_->moved(pose, by);
  return there && pose_fault(*there).empty();
}

TightestJoint Workspace::tightest_joint_at(const Pose& pose) const {
  const std::optional<Pose> angles = kinematics_ ? kinematics_->link_angles(pose) : std::nullopt;
  return angles ? tightest_joint(calibration_->limits, *angles) : TightestJoint();
}

std::string Workspace::pose_fault(const Pose& pose, Degrees spare) const {
  if (std::string fault = range_fault(*calibration_, pose); !fault.empty()) return fault;
  const auto [joint, room] = tightest_joint_at(pose);
  if (room >= spare) return "";
  return fmt::format("its {} would be {:.1f} degrees beyond its limit",
                     calibration_->name_of(joint), spare - room);
}

Path Workspace::path(const Pose& from, const Pose& to) const {
  const Pose up = hover(from);
  const Pose over = hover(to);
  Path path;
  add_vertical(path, from, up);
  add_level(path, up, over);
  add_vertical(path, over, to);
  return path;
}

void Workspace::add_vertical(Path& path, const Pose& from, const Pose& to) const {
  if (from == to) return;
  if (!kinematics_) return path.push_back(to);
  const Point start = kinematics_->gripper_at(from);
  const Point rise = kinematics_->gripper_at(to) - start;
  const Path steps = fewest_steps(
      from, most_vertical_steps,
      [&](double share) {
        return share == 1
                   ? to
                   : kinematics_->moved(from, rise * share).value_or(between(from, to, share));
      },
      [&](const Pose& pose) {
        return distance(kinematics_->gripper_at(pose), start) <= most_drift;
      });
  path.insert(path.end(), steps.begin(), steps.end());
}

void Workspace::add_level(Path& path, const Pose& from, const Pose& to) const {
  if (from == to) return;
  if (!kinematics_ || calibration_->is_gantry()) return path.push_back(to);
  const Path steps = fewest_steps(
      from, most_level_steps,
      [&](double share) { return share == 1 ? to : hover(between(from, to, share)); },
      [&](const Pose& pose) {
        return kinematics_->gripper_at(pose).z >= carrying_height() - most_sag;
      });
  path.insert(path.end(), steps.begin(), steps.end());
}

std::string Workspace::reach_fault(const Pose& place, Degrees spare) const {
  const Calibration& values = *calibration_;
  if (std::string fault = pose_fault(place, spare); !fault.empty() || !kinematics_) return fault;
  if (values.mechanism == Mechanism::under_board) {
    const double lane = values.sizes.square / 2 + values.sizes.lag;
    for (const Point by : {Point{lane, lane}, {lane, -lane}, {-lane, lane}, {-lane, -lane}}) {
      if (!reaches(place, by)) return "the magnet cannot reach the lines around it";
    }
    return "";
  }
  const double lowest = std::min(std::ranges::min(values.grip_heights.values), 0.);
  const double highest = std::max(carrying_height() - kinematics_->gripper_at(place).z, 0.);
  for (const double share : {0., 0.25, 0.5, 0.75, 1.}) {
    const auto above = kinematics_->moved(place, {.z = std::lerp(lowest, highest, share)});
    const std::string fault =
        above ? pose_fault(rounded(*above, 2), spare) : "that is out of the arm's reach";
    if (!fault.empty() && share == 0)
      return fmt::format(
          "a piece cannot be gripped {:g} mm lower there, as 'grip_heights' asks: {}", -lowest,
          fault);
    if (!fault.empty())
      return fmt::format("a piece cannot be lifted {:.0f} mm there, to pass over the tallest: {}",
                         highest, fault);
  }
  return "";
}

}  // namespace ajeeb::calibration
