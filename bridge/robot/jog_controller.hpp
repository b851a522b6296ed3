#pragma once

#include "bridge/robot/robot.hpp"

namespace ajeeb::robot {

/// Brings a robot to one pose after another. It begins paused, and pauses again at anything that
/// may leave the robot elsewhere than it is thought to be.
class JogController {
 public:
  enum class Way : bool { shortest, lifted };

  /// `on_pause` may aim it elsewhere.
  JogController(const Robot::Factory& make_robot, BoardRecord& record, Observer& observer,
                std::function<void()> on_pause);

  /// With the workspace that it is to move by.
  void aim(const calibration::Workspace& workspace, const calibration::FullPose& full_pose,
           Way way);
  /// Makes these transfers on an otherwise empty board, and then goes back to its pose.
  void try_out(std::deque<Transfer> transfers);
  void stop();
  void confirm_stop() { robot_->confirm_stop(); }
  /// Goes to the wanted pose by way of the rest pose.
  void resume();

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool moving() const { return robot_->working() || robot_->stopping(); }
  [[nodiscard]] Robot& robot() const { return *robot_; }

 private:
  void advance();
  void pause();
  void take_step();
  void end_trial();

  BoardRecord& record_;
  Observer& observer_;
  std::function<void()> on_pause_;
  std::unique_ptr<Robot> robot_;
  calibration::FullPose resting_;
  calibration::FullPose wanted_;
  Way way_ = Way::lifted;
  std::optional<calibration::FullPose> ordered_;
  std::deque<Transfer> transfers_;
  std::optional<Layout> believed_before_trial_;
  bool paused_ = true;
};

}  // namespace ajeeb::robot
