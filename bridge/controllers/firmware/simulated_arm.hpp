#pragma once

#include "bridge/robot/simulated_robot.hpp"
#include "firmware/ajeeb_arm/src/core/controller.h"

namespace ajeeb::controllers {

/// Simulates an arm by running the firmware's own core, on a board with as many pins as a Mega.
class SimulatedArm final : public robot::SimulatedRobot {
 public:
  SimulatedArm(platform::Scheduler& scheduler, const Setup& setup);

  [[nodiscard]] Outputs outputs() const override;
  [[nodiscard]] bool is_moving() const override {
    return controller_.state() == firmware::State::moving;
  }

 private:
  void receive(char byte) override { controller_.receive(byte); }
  void advance_frame() override { controller_.advance_frame(); }
  void restart() override;
  [[nodiscard]] std::optional<calibration::FullPose> full_pose() const override;

  firmware::Controller fresh_controller();

  calibration::Workspace workspace_;
  firmware::Controller controller_;
};

}  // namespace ajeeb::controllers
