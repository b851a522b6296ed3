#pragma once

#include "bridge/robot/servo/servo_arm.hpp"

namespace ajeeb::teach {

/// Brings the arm to one pose after another. It begins paused, and pauses again at anything that
/// may leave the arm elsewhere than it is thought to be.
class JogController {
 public:
  enum class Way : bool { shortest, lifted };

  JogController(platform::Scheduler& scheduler, robot::ServoArm::Setup setup,
                robot::BoardRecord& record, robot::Observer& observer);

  void recalibrate(const calibration::Calibration& calibration) { arm_.recalibrate(calibration); }
  void aim(const calibration::FullPose& full_pose, Way way);
  void stop();
  void confirm_stop() { arm_.confirm_stop(); }
  /// Goes to the wanted pose by way of the rest pose.
  void resume();

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool moving() const { return arm_.working() || arm_.stopping(); }
  /// Why the arm cannot be reached; empty if it can, or has not been tried.
  [[nodiscard]] std::string fault() const { return to_text(arm_.fault()); }

 private:
  void advance();

  robot::BoardRecord& record_;
  robot::ServoArm arm_;
  calibration::FullPose wanted_;
  Way way_ = Way::lifted;
  std::optional<calibration::FullPose> ordered_;
  bool paused_ = true;
};

}  // namespace ajeeb::teach
