#pragma once

// From the calibration's degrees to the firmware's microseconds.

#include "bridge/robot/driver.hpp"
#include "bridge/robot/servo/link.hpp"

namespace ajeeb::robot {

/// Nothing while a servo has no pulse.
[[nodiscard]] std::optional<calibration::FullPose> pose_of(
    const calibration::Calibration& calibration, const firmware::Pulses& pulses);

/// False for a polar arm with a claw on the usual pins, which any release's firmware can drive.
[[nodiscard]] bool needs_pins(const calibration::Calibration& calibration);

/// What the firmware must be told before it is woken.
[[nodiscard]] std::vector<Command> setup_commands(const calibration::Workspace& workspace,
                                                  int speed_percent, Limits limits);

// For a polar arm.

[[nodiscard]] Command carry_command(const calibration::Workspace& workspace, std::uint16_t number,
                                    const Transfer& transfer);
[[nodiscard]] Command visit_command(const calibration::Calibration& calibration,
                                    const calibration::Pose& pose);
[[nodiscard]] Command jog_command(const calibration::Calibration& calibration,
                                  const calibration::FullPose& full_pose);
/// Whether the firmware takes this step without a lift.
[[nodiscard]] bool is_jog(const calibration::Calibration& calibration,
                          const calibration::Pose& from, const calibration::Pose& to);

// For any other, which stands at `start`.

[[nodiscard]] std::vector<Command> route_commands(const calibration::Workspace& workspace,
                                                  std::uint16_t number,
                                                  const calibration::Pose& start,
                                                  const Transfer& transfer);
[[nodiscard]] std::vector<Command> move_commands(const calibration::Calibration& calibration,
                                                 const calibration::Pose& start,
                                                 const calibration::Path& path,
                                                 calibration::Degrees claw);

}  // namespace ajeeb::robot
