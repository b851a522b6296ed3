#include "bridge/controllers/firmware/simulated_arm.hpp"

#include <algorithm>

#include "bridge/controllers/firmware/commands.hpp"

namespace ajeeb::controllers {

static_assert(robot::SimulatedRobot::frame_period.count() == firmware::frame_milliseconds);

SimulatedArm::SimulatedArm(platform::Scheduler& scheduler, const Setup& setup)
    : SimulatedRobot(scheduler, setup),
      workspace_(setup.workspace),
      controller_(fresh_controller()) {}

firmware::Controller SimulatedArm::fresh_controller() {
  constexpr std::uint8_t pins_of_a_mega = 70;
  return {[](void* arm, const char* line) { static_cast<SimulatedArm*>(arm)->send(line); }, this,
          pins_of_a_mega};
}

void SimulatedArm::restart() {
  controller_ = fresh_controller();
  controller_.announce();
}

robot::SimulatedRobot::Outputs SimulatedArm::outputs() const {
  Outputs widths{};
  std::ranges::copy(controller_.pulses().of, widths.begin());
  return widths;
}

std::optional<calibration::FullPose> SimulatedArm::full_pose() const {
  return pose_of(workspace_.calibration(), controller_.pulses());
}

}  // namespace ajeeb::controllers
