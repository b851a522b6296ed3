#include "bridge/controllers/firmware/commands.hpp"

#include <algorithm>
#include <cmath>

namespace ajeeb::controllers {
namespace {

using calibration::Calibration;
using calibration::Degrees;
using calibration::Joint;
using calibration::Path;
using calibration::Pose;
using calibration::Servo;
using calibration::Workspace;
using firmware::Verb;
using robot::Place;

/// In the firmware the claw comes between the third joint and the fourth.
std::uint32_t channel_of(Joint joint) {
  return static_cast<std::uint32_t>(joint < firmware::claw ? joint : joint + 1);
}

std::uint32_t pulse(const Servo& servo, Degrees angle) {
  return static_cast<std::uint32_t>(std::lround(servo.pulse_for(angle)));
}

void add_pose(Command& command, const Calibration& calibration, const Pose& pose) {
  for (Joint joint = 0; joint < calibration.joint_count(); ++joint)
    command.arguments.push_back(pulse(calibration.servos[joint], pose[joint]));
}

/// Every pose at which the arm stops during a game, with the rest pose first.
std::vector<Pose> poses_in_use(const Workspace& workspace) {
  const Calibration& calibration = workspace.calibration();
  std::vector<Pose> places(calibration.squares.values.begin(), calibration.squares.values.end());
  for (const std::vector<Pose>& row : calibration.slots.values)
    places.insert(places.end(), row.begin(), row.end());

  std::vector<Pose> poses = {calibration.rest};
  for (const std::optional<Pose>& bin : calibration.bins.values) {
    if (bin) poses.push_back(*bin);
  }
  for (const Pose& place : places) {
    for (const auto& [name, type] : calibration::gripped_types)
      poses.push_back(workspace.gripping(make_piece(chess::Color::white, type), place));
  }
  for (std::size_t count = calibration.lifts_with_one_joint() ? 0 : poses.size(), index = 0;
       index < count; ++index)
    poses.push_back(workspace.hover(poses[index]));
  return poses;
}

Command pins_command(const Calibration& calibration) {
  Command command{Verb::pins, std::vector<std::uint32_t>(firmware::joint_count)};
  for (Joint joint = 0; joint < calibration.joint_count(); ++joint)
    command.arguments[channel_of(joint)] = static_cast<std::uint32_t>(calibration.pins.at(joint));
  command.arguments[firmware::claw] = static_cast<std::uint32_t>(calibration.gripper.pin);
  command.arguments.push_back(calibration.has_switched_gripper() ? 1 : 0);
  return command;
}

Command joint_command(std::uint32_t channel, const Servo& servo, Degrees rest,
                      std::pair<Degrees, Degrees> limits, int speed_percent) {
  const auto speed = [&](double degrees_a_second) {
    const double microseconds =
        degrees_a_second * std::abs(servo.microseconds_per_degree()) * speed_percent / 100;
    return static_cast<std::uint32_t>(std::clamp(std::floor(microseconds), 1.0, 65'535.0));
  };
  std::array bounds = {pulse(servo, limits.first), pulse(servo, limits.second)};
  std::array speeds = {speed(servo.rising_speed), speed(servo.falling_speed)};
  if (servo.microseconds_per_degree() < 0) {
    std::swap(bounds[0], bounds[1]);
    std::swap(speeds[0], speeds[1]);
  }
  return {Verb::joint, {channel, bounds[0], bounds[1], pulse(servo, rest), speeds[0], speeds[1]}};
}

std::vector<Command> point_commands(const Calibration& calibration, const Path& points) {
  std::vector<Command> commands;
  for (const Pose& point : points) {
    Command command{Verb::point, {static_cast<std::uint32_t>(commands.size())}};
    add_pose(command, calibration, point);
    command.arguments.resize(1 + calibration::most_joints);
    commands.push_back(command);
  }
  return commands;
}

}  // namespace

std::optional<calibration::FullPose> pose_of(const Calibration& calibration,
                                             const firmware::Pulses& pulses) {
  if (pulses.of[firmware::claw] == 0) return std::nullopt;  // The claw is woken last.
  calibration::FullPose full_pose{.claw = calibration.claw.angle_for(pulses.of[firmware::claw])};
  for (Joint joint = 0; joint < calibration.joint_count(); ++joint) {
    if (pulses.of[channel_of(joint)] == 0) return std::nullopt;
    full_pose.pose[joint] = calibration.servos[joint].angle_for(pulses.of[channel_of(joint)]);
  }
  return full_pose;
}

std::vector<Command> setup_commands(const Workspace& workspace, int speed_percent, Limits limits) {
  const Calibration& calibration = workspace.calibration();
  const bool whole = limits == Limits::whole_range;
  std::vector<Command> commands = {pins_command(calibration)};

  // Along a path, a joint may turn a little beyond its angles at the two ends.
  const Degrees slack = calibration.lifts_with_one_joint() ? 0 : 8;
  const std::vector<Pose> poses = whole ? std::vector{calibration.rest} : poses_in_use(workspace);
  for (Joint joint = 0; joint < calibration.joint_count(); ++joint) {
    const Servo& servo = calibration.servos[joint];
    const auto [least, most] =
        std::ranges::minmax(poses, {}, [&](const Pose& pose) { return pose[joint]; });
    const std::pair used(std::max(least[joint] - slack, 0.),
                         std::min(most[joint] + slack, servo.range));
    commands.push_back(joint_command(channel_of(joint), servo, calibration.rest[joint],
                                     whole ? calibration.range_of(joint) : used, speed_percent));
  }
  const std::pair<Degrees, Degrees> used =
      std::minmax(calibration.claw_open, calibration.claw_closed);
  commands.push_back(joint_command(firmware::claw, calibration.claw, calibration.claw_open,
                                   whole ? std::pair(0., calibration.claw.range) : used,
                                   calibration.has_switched_gripper() ? 100 : speed_percent));
  commands.push_back({Verb::grip, {pulse(calibration.claw, calibration.claw_closed)}});
  return commands;
}

Command carry_command(const Workspace& workspace, std::uint16_t number, const Transfer& transfer) {
  Command command{Verb::carry, {number}};
  for (const Place& place : {transfer.from, transfer.to})
    add_pose(command, workspace.calibration(), pose_for(workspace, transfer.piece, place));
  return command;
}

Command visit_command(const Calibration& calibration, const Pose& pose) {
  Command command{Verb::visit};
  add_pose(command, calibration, pose);
  return command;
}

Command jog_command(const Calibration& calibration, const calibration::FullPose& full_pose) {
  Command command{Verb::jog};
  add_pose(command, calibration, full_pose.pose);
  command.arguments.push_back(pulse(calibration.claw, full_pose.claw));
  return command;
}

bool is_jog(const Calibration& calibration, const Pose& from, const Pose& to) {
  const auto is_short = [&](Joint joint) {
    const Servo& servo = calibration.servos[joint];
    return std::abs(std::int64_t{pulse(servo, from[joint])} - pulse(servo, to[joint])) <=
           firmware::longest_jog;
  };
  // Only the two joints before the lifting joint move the claw sideways.
  return is_short(0) && is_short(1);
}

std::vector<Command> route_commands(const Workspace& workspace, std::uint16_t number,
                                    const Pose& start, const Transfer& transfer) {
  Path points = {start};
  // Returns the index of the last point.
  const auto go_to = [&](const Pose& pose) {
    const Path leg = workspace.path(points.back(), pose);
    points.insert(points.end(), leg.begin(), leg.end());
    if (leg.empty()) points.push_back(pose);
    return static_cast<std::uint32_t>(points.size() - 1);
  };
  const std::uint32_t grip_at = go_to(pose_for(workspace, transfer.piece, transfer.from));
  const std::uint32_t release_at = go_to(pose_for(workspace, transfer.piece, transfer.to));
  const std::uint32_t last = go_to(workspace.hover(points.back()));
  std::vector<Command> commands = point_commands(workspace.calibration(), points);
  commands.push_back({Verb::route, {number, last + 1, grip_at, release_at}});
  return commands;
}

std::vector<Command> move_commands(const Calibration& calibration, const Pose& start,
                                   const Path& path, Degrees claw) {
  Path points = path;
  points.insert(points.begin(), start);
  std::vector<Command> commands = point_commands(calibration, points);
  commands.push_back(
      {Verb::move, {static_cast<std::uint32_t>(points.size()), pulse(calibration.claw, claw)}});
  return commands;
}

}  // namespace ajeeb::controllers
