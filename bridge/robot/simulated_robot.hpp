#pragma once

#include "bridge/platform/channel.hpp"
#include "bridge/platform/scheduler.hpp"
#include "bridge/robot/virtual_board.hpp"

namespace ajeeb::robot {

/// A robot's controller, with a virtual board where the motors would be.
class SimulatedRobot {
 public:
  struct Setup {
    calibration::Workspace workspace;
    Layout layout;
    int speed = 0;  ///< Times real time; 0 is as fast as it can run.
    std::function<void(const std::string&)> on_mishap = [](const std::string&) {};
  };
  /// What the motors and the gripper are given, which is all that a real machine would show: the
  /// firmware's pulses, or the three axes' true places and then 1 or 0.
  using Outputs = std::array<double, 7>;
  static constexpr platform::Milliseconds frame_period{20};

  virtual ~SimulatedRobot() = default;

  /// Its serial port. The channel must not outlive the robot.
  [[nodiscard]] std::unique_ptr<platform::Channel> connect(platform::Receiver receiver);
  [[nodiscard]] VirtualBoard& board() { return board_; }
  [[nodiscard]] const VirtualBoard& board() const { return board_; }
  [[nodiscard]] virtual Outputs outputs() const = 0;
  [[nodiscard]] virtual bool is_moving() const = 0;

  /// What a dip in the supply does to a real board.
  void lose_power();

  /// Is called after each frame of motion.
  std::function<void()> on_frame = [] {};

 protected:
  SimulatedRobot(platform::Scheduler& scheduler, const Setup& setup);

  virtual void receive(char byte) = 0;
  virtual void advance_frame() = 0;
  virtual void restart() = 0;
  /// Nothing while the motors have no power.
  [[nodiscard]] virtual std::optional<calibration::FullPose> full_pose() const = 0;

  void say(std::string line) { unsent_.push_back(std::move(line)); }
  /// Shows the board the pose, as is done after each frame.
  void observe();

 private:
  class Port;

  void schedule();
  void run_frames();
  void deliver();

  VirtualBoard board_;
  int speed_;
  std::function<void(const std::string&)> on_mishap_;
  platform::Timer frames_;
  platform::Timer delivery_;
  std::deque<std::string> unsent_;
  Port* port_ = nullptr;
};

}  // namespace ajeeb::robot
