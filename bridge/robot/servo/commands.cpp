#include "bridge/robot/servo/commands.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/ajeeb_arm/src/core/pulses.h"

namespace ajeeb::robot {
namespace {

using calibration::Calibration;
using calibration::Degrees;
using calibration::Pose;
using calibration::Servo;

std::uint32_t pulse(const Servo& servo, Degrees angle) {
  return static_cast<std::uint32_t>(std::lround(servo.pulse_for(angle)));
}

void add_pose(Command& command, const Calibration& calibration, const Pose& pose) {
  for (const calibration::PoseJoint& joint : calibration::pose_joints)
    command.arguments.push_back(pulse(calibration.*joint.servo, pose.*joint.angle));
}

std::vector<Pose> poses_in_use(const Calibration& calibration) {
  std::vector<Pose> places(calibration.squares.values.begin(), calibration.squares.values.end());
  for (const std::vector<Pose>& row : calibration.slots.values)
    places.insert(places.end(), row.begin(), row.end());

  std::vector<Pose> poses = {calibration.rest};
  poses.insert(poses.end(), calibration.bins.values.begin(), calibration.bins.values.end());
  for (const Pose& place : places) {
    for (const auto& [name, type] : calibration::gripped_types)
      poses.push_back(calibration.gripping(make_piece(chess::Color::white, type), place));
  }
  return poses;
}

}  // namespace

Pose pose_for(const Calibration& calibration, Piece piece, const Place& place) {
  if (const Square* const square = std::get_if<Square>(&place))
    return calibration.gripping(piece, calibration.squares[*square]);
  if (const Slot* const slot = std::get_if<Slot>(&place))
    return calibration.gripping(piece, calibration.slots[slot->side].at(slot->index));
  return calibration.bins[color_of(piece)];
}

std::vector<Command> setup_commands(const Calibration& calibration, int speed_percent,
                                    Limits limits) {
  std::vector<Command> commands;
  // `angles` are all that the joint takes, with its rest first.
  const auto add_joint = [&](const Servo& servo, const std::vector<Degrees>& angles) {
    const auto speed = [&](double degrees_a_second) {
      const double microseconds =
          degrees_a_second * std::abs(servo.microseconds_per_degree()) * speed_percent / 100;
      return static_cast<std::uint32_t>(std::clamp(std::floor(microseconds), 1.0, 65'535.0));
    };
    const auto [least, most] = std::minmax_element(angles.begin(), angles.end());
    const bool whole = limits == Limits::whole_range;
    std::array bounds = {pulse(servo, whole ? 0 : *least),
                         pulse(servo, whole ? servo.range : *most)};
    std::array speeds = {speed(servo.rising_speed), speed(servo.falling_speed)};
    if (servo.microseconds_per_degree() < 0) {
      std::swap(bounds[0], bounds[1]);
      std::swap(speeds[0], speeds[1]);
    }
    const auto joint = static_cast<std::uint32_t>(commands.size());
    commands.push_back(
        {firmware::Verb::joint,
         {joint, bounds[0], bounds[1], pulse(servo, angles.front()), speeds[0], speeds[1]}});
  };

  const std::vector<Pose> poses = poses_in_use(calibration);
  for (const calibration::PoseJoint& joint : calibration::pose_joints) {
    std::vector<Degrees> angles(poses.size());
    std::transform(poses.begin(), poses.end(), angles.begin(),
                   [&](const Pose& pose) { return pose.*joint.angle; });
    add_joint(calibration.*joint.servo, angles);
  }
  add_joint(calibration.claw, {calibration.claw_open, calibration.claw_closed});
  commands.push_back({firmware::Verb::grip, {pulse(calibration.claw, calibration.claw_closed)}});
  return commands;
}

Command carry_command(const Calibration& calibration, std::uint16_t number,
                      const Transfer& transfer) {
  Command command{firmware::Verb::carry, {number}};
  add_pose(command, calibration, pose_for(calibration, transfer.piece, transfer.from));
  add_pose(command, calibration, pose_for(calibration, transfer.piece, transfer.to));
  return command;
}

Command visit_command(const Calibration& calibration, const Pose& pose) {
  Command command{firmware::Verb::visit};
  add_pose(command, calibration, pose);
  return command;
}

Command jog_command(const Calibration& calibration, const calibration::FullPose& full_pose) {
  Command command{firmware::Verb::jog};
  add_pose(command, calibration, full_pose.pose);
  command.arguments.push_back(pulse(calibration.claw, full_pose.claw));
  return command;
}

bool is_jog(const Calibration& calibration, const Pose& from, const Pose& to) {
  const auto is_short = [](const Servo& servo, Degrees one, Degrees other) {
    return std::abs(std::int64_t{pulse(servo, one)} - pulse(servo, other)) <= firmware::longest_jog;
  };
  return is_short(calibration.base, from.base, to.base) &&
         is_short(calibration.reach, from.reach, to.reach);
}

}  // namespace ajeeb::robot
