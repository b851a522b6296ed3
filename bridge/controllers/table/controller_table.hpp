// The table of controllers. Code outside a controller's own folder reaches it only through here.
#pragma once

#include "bridge/controllers/controller.hpp"

namespace ajeeb::controllers {

/// The controller with that name, or all of them if the name is empty or unknown.
[[nodiscard]] Candidates candidates_for(std::string_view name);

/// The controller that a calibration names. Throws InputError if there is none of that name, or if
/// it cannot drive that robot. So do `driver_for` and `simulate`.
const Controller& controller_for(const calibration::Calibration& calibration);
[[nodiscard]] robot::TeachableRobot::Factory driver_for(platform::Scheduler& scheduler,
                                                        robot::Driver::Setup setup);
[[nodiscard]] std::unique_ptr<robot::SimulatedRobot> simulate(
    platform::Scheduler& scheduler, const robot::SimulatedRobot::Setup& setup);

/// For `doctor`: finds out which controller is on `device`, and runs its check. Nothing moves.
/// Returns a short finding, or throws std::runtime_error with the cause and the remedy.
[[nodiscard]] std::string check_port(platform::EventLoop& loop, const std::string& device,
                                     const std::optional<calibration::Calibration>& calibration);

}  // namespace ajeeb::controllers
