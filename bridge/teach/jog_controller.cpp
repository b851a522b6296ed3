#include "bridge/teach/jog_controller.hpp"

namespace ajeeb::teach {

JogController::JogController(platform::Scheduler& scheduler, robot::ServoArm::Setup setup,
                             robot::BoardRecord& record, robot::Observer& observer)
    : record_(record),
      arm_(scheduler, std::move(setup), {record, observer, [this] { advance(); }}) {}

void JogController::aim(const calibration::FullPose& full_pose, Way way) {
  wanted_ = full_pose;
  way_ = way;
  advance();
}

void JogController::stop() {
  arm_.stop();
  arm_.connect();
  advance();
}

void JogController::resume() {
  if (record_.halt) arm_.resume();
  paused_ = false;
  arm_.connect();
  advance();
}

void JogController::advance() {
  if (record_.halt || !arm_.fault().empty() || (ordered_ && arm_.was_reset())) {
    paused_ = true;
    ordered_.reset();
  }
  if (paused_ || ordered_ == wanted_) return;
  const bool ready = arm_.get_ready();
  if (record_.halt) paused_ = true;
  if (!ready) return;

  const calibration::Calibration& calibration = arm_.calibration();
  if (!ordered_) {
    ordered_ = {calibration.rest, calibration.claw_open};
    way_ = Way::lifted;
    arm_.park();
  } else if (ordered_->claw != wanted_.claw) {
    ordered_->claw = wanted_.claw;
    arm_.jog(*ordered_);
  } else if (way_ == Way::shortest && robot::is_jog(calibration, ordered_->pose, wanted_.pose)) {
    ordered_ = wanted_;
    arm_.jog(wanted_);
  } else {
    ordered_ = wanted_;
    arm_.visit(wanted_.pose);
  }
}

}  // namespace ajeeb::teach
