#pragma once

// Builds the firmware's commands, converting the calibration's degrees to microseconds of pulse.

#include "bridge/controllers/firmware/protocol.hpp"
#include "bridge/robot/driver.hpp"

namespace ajeeb::controllers {

using robot::Limits;
using robot::Transfer;

/// The pose that these pulses give. Nothing while any servo has no pulse.
[[nodiscard]] std::optional<calibration::FullPose> pose_of(
    const calibration::Calibration& calibration, const firmware::Pulses& pulses);

/// The pins, limits and speeds that the firmware needs before it is woken.
[[nodiscard]] std::vector<Command> setup_commands(const calibration::Workspace& workspace,
                                                  int speed_percent, Limits limits);

// For an arm with one joint that lifts. The firmware plans its path.

[[nodiscard]] Command carry_command(const calibration::Workspace& workspace, std::uint16_t number,
                                    const Transfer& transfer);
[[nodiscard]] Command visit_command(const calibration::Calibration& calibration,
                                    const calibration::Pose& pose);
[[nodiscard]] Command jog_command(const calibration::Calibration& calibration,
                                  const calibration::FullPose& full_pose);
/// Whether the step is short enough for the firmware to make it without lifting the gripper.
[[nodiscard]] bool is_jog(const calibration::Calibration& calibration,
                          const calibration::Pose& from, const calibration::Pose& to);

// For any other arm. The bridge plans its path from `start`, which is where the arm stands.

[[nodiscard]] std::vector<Command> route_commands(const calibration::Workspace& workspace,
                                                  std::uint16_t number,
                                                  const calibration::Pose& start,
                                                  const Transfer& transfer);
[[nodiscard]] std::vector<Command> move_commands(const calibration::Calibration& calibration,
                                                 const calibration::Pose& start,
                                                 const calibration::Path& path,
                                                 calibration::Degrees claw);

}  // namespace ajeeb::controllers
