#pragma once

#include "bridge/robot/robot.hpp"

namespace ajeeb::robot {

/// Steers a robot to one pose after another during a lesson. It begins paused, and pauses again
/// after any halt, reset or lost connection, since the robot's position is then uncertain.
class JogController {
 public:
  enum class Way : bool { shortest, lifted };

  /// `on_pause` may call `aim`, to choose where the robot goes once it is resumed.
  JogController(const TeachableRobot::Factory& make_robot, BoardRecord& record, Observer& observer,
                std::function<void()> on_pause);

  /// Sets the pose to go to, and the workspace in which to plan the way there.
  void aim(const calibration::Workspace& workspace, const calibration::FullPose& full_pose,
           Way way);
  /// Makes these transfers on an otherwise empty board, and then returns to the wanted pose.
  void try_out(std::deque<Transfer> transfers);
  void stop();
  void confirm_stop() { robot_->confirm_stop(); }
  /// Goes to the wanted pose by way of the rest pose.
  void resume();

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool moving() const { return robot_->working() || robot_->stopping(); }
  [[nodiscard]] TeachableRobot& robot() const { return *robot_; }

 private:
  void advance();
  void pause();
  void take_step();
  void end_trial();

  BoardRecord& record_;
  Observer& observer_;
  std::function<void()> on_pause_;
  std::unique_ptr<TeachableRobot> robot_;
  calibration::FullPose resting_;
  calibration::FullPose wanted_;
  Way way_ = Way::lifted;
  std::optional<calibration::FullPose> ordered_;  ///< The latest pose sent to the robot.
  std::deque<Transfer> transfers_;
  std::optional<Layout> believed_before_trial_;
  bool paused_ = true;
};

}  // namespace ajeeb::robot
