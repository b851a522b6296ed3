#include "bridge/host/robot_kinds.hpp"

#include "bridge/robot/grbl/gantry.hpp"
#include "bridge/robot/grbl/simulated_grbl.hpp"
#include "bridge/robot/servo/servo_arm.hpp"
#include "bridge/robot/servo/simulated_arm.hpp"

namespace ajeeb::host {

robot::TeachableRobot::Factory driver_for(platform::Scheduler& scheduler,
                                          robot::Driver::Setup setup) {
  return [&scheduler, setup = std::move(setup)](
             robot::Robot::Context context) -> std::unique_ptr<robot::TeachableRobot> {
    if (setup.workspace.calibration().controller == "grbl")
      return std::make_unique<robot::grbl::Gantry>(scheduler, setup, std::move(context));
    return std::make_unique<robot::ServoArm>(scheduler, setup, std::move(context));
  };
}

std::unique_ptr<robot::SimulatedRobot> simulate(platform::Scheduler& scheduler,
                                                const robot::SimulatedRobot::Setup& setup) {
  if (setup.workspace.calibration().controller == "grbl")
    return std::make_unique<robot::grbl::SimulatedGrbl>(scheduler, setup);
  return std::make_unique<robot::SimulatedArm>(scheduler, setup);
}

}  // namespace ajeeb::host
