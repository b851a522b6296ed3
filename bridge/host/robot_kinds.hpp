// The driver and the simulation for each mechanism.
#pragma once

#include "bridge/robot/driver.hpp"
#include "bridge/robot/simulated_robot.hpp"

namespace ajeeb::host {

[[nodiscard]] robot::TeachableRobot::Factory driver_for(platform::Scheduler& scheduler,
                                                        robot::Driver::Setup setup);
[[nodiscard]] std::unique_ptr<robot::SimulatedRobot> simulate(
    platform::Scheduler& scheduler, const robot::SimulatedRobot::Setup& setup);

}  // namespace ajeeb::host
