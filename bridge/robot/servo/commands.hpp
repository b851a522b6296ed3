#pragma once

// From the calibration's degrees to the firmware's microseconds.

#include "bridge/robot/plan.hpp"
#include "bridge/robot/servo/link.hpp"
#include "calibration/calibration.hpp"

namespace ajeeb::robot {

/// What the firmware is to keep each joint within.
enum class Limits : bool {
  as_taught,   ///< The least and the greatest pulse that the calibration uses.
  whole_range  ///< For teaching.
};

/// Where the claw grips `piece` there, or lets it go.
[[nodiscard]] calibration::Pose pose_for(const calibration::Calibration& calibration, Piece piece,
                                         const Place& place);

/// What the firmware must be told before it is woken.
[[nodiscard]] std::vector<Command> setup_commands(const calibration::Calibration& calibration,
                                                  int speed_percent, Limits limits);

[[nodiscard]] Command carry_command(const calibration::Calibration& calibration,
                                    std::uint16_t number, const Transfer& transfer);
[[nodiscard]] Command visit_command(const calibration::Calibration& calibration,
                                    const calibration::Pose& pose);
[[nodiscard]] Command jog_command(const calibration::Calibration& calibration,
                                  const calibration::FullPose& full_pose);
/// Whether the firmware takes this step without a lift.
[[nodiscard]] bool is_jog(const calibration::Calibration& calibration,
                          const calibration::Pose& from, const calibration::Pose& to);

}  // namespace ajeeb::robot
