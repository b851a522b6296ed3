#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/servo/virtual_board.hpp"
#include "firmware/ajeeb_arm/src/core/controller.h"

namespace ajeeb::robot {

/// The firmware's own core, with a virtual board where the servos would be.
class SimulatedArm {
 public:
  /// Times real time; 0 is as fast as it can run.
  using Speed = int;
  using OnMishap = std::function<void(const std::string&)>;

  SimulatedArm(platform::Scheduler& scheduler, const calibration::Calibration& calibration,
               const Layout& layout, Speed speed, OnMishap on_mishap);

  /// Its serial port. The channel must not outlive the arm.
  [[nodiscard]] std::unique_ptr<platform::Channel> connect(platform::Receiver receiver);
  [[nodiscard]] VirtualBoard& board() { return board_; }
  [[nodiscard]] const VirtualBoard& board() const { return board_; }
  [[nodiscard]] const firmware::Pulses& pulses() const { return controller_.pulses(); }
  [[nodiscard]] bool is_moving() const { return controller_.state() == firmware::State::moving; }

  /// What a dip in the supply does to a real board.
  void lose_power();

 private:
  class Port;

  firmware::Controller fresh_controller();
  void schedule();
  void run_frames();
  void deliver();

  VirtualBoard board_;
  Speed speed_;
  OnMishap on_mishap_;
  firmware::Controller controller_;
  platform::Timer frames_;
  platform::Timer delivery_;
  std::deque<std::string> unsent_;
  Port* port_ = nullptr;
};

}  // namespace ajeeb::robot
