#pragma once

#include <algorithm>

#include "bridge/controllers/firmware/commands.hpp"
#include "bridge/robot/simulated_robot.hpp"
#include "firmware/ajeeb_arm/src/core/controller.h"

namespace ajeeb::controllers {

/// Simulates an arm by running the firmware's own core, on a board with as many pins as a Mega.
class SimulatedArm final : public robot::SimulatedRobot {
 public:
  static_assert(frame_period.count() == firmware::frame_milliseconds);

  SimulatedArm(platform::Scheduler& scheduler, const Setup& setup)
      : SimulatedRobot(scheduler, setup) {}

  [[nodiscard]] Outputs outputs() const override {
    Outputs widths{};
    std::ranges::copy(controller_.pulses().of, widths.begin());
    return widths;
  }
  [[nodiscard]] bool is_moving() const override {
    return controller_.state() == firmware::State::moving;
  }

 private:
  void receive(char byte) override { controller_.receive(byte); }
  void advance_frame() override { controller_.advance_frame(); }
  void restart() override {
    controller_ = fresh_controller();
    controller_.announce();
  }
  [[nodiscard]] std::optional<calibration::FullPose> full_pose() const override {
    return pose_of(calibration(), controller_.pulses());
  }

  firmware::Controller fresh_controller() {
    constexpr std::uint8_t pins_of_a_mega = 70;
    return {[](void* arm, const char* line) { static_cast<SimulatedArm*>(arm)->send(line); }, this,
            pins_of_a_mega};
  }

  firmware::Controller controller_ = fresh_controller();
};

}  // namespace ajeeb::controllers
