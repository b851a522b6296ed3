#pragma once

#include "bridge/arm/driver.hpp"

namespace ajeeb::teach {

/// Brings the arm to one stance after another. It begins paused, and pauses again at anything that
/// may leave the arm elsewhere than it is thought to be.
class Poser {
 public:
  enum class Way : bool { shortest, lifted };

  Poser(platform::Scheduler& scheduler, arm::Driver::Setup setup, arm::BoardRecord& record,
        arm::Observer& observer);

  void recalibrate(const calibration::Calibration& calibration) {
    driver_.recalibrate(calibration);
  }
  void aim(const calibration::Stance& stance, Way way);
  void stop();
  void confirm_stop() { driver_.confirm_stop(); }
  /// Goes to the stance by way of the rest pose.
  void resume();

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool moving() const { return driver_.working() || driver_.stopping(); }
  /// Why the arm cannot be reached; empty if it can, or has not been tried.
  [[nodiscard]] const std::string& fault() const { return driver_.fault(); }

 private:
  void advance();

  arm::BoardRecord& record_;
  arm::Driver driver_;
  calibration::Stance wanted_;
  Way way_ = Way::lifted;
  std::optional<calibration::Stance> ordered_;
  bool paused_ = true;
};

}  // namespace ajeeb::teach
