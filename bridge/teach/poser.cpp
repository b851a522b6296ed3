#include "bridge/teach/poser.hpp"

namespace ajeeb::teach {

Poser::Poser(platform::Scheduler& scheduler, arm::Driver::Setup setup, arm::BoardRecord& record,
             arm::Observer& observer)
    : record_(record),
      driver_(scheduler, std::move(setup), {record, observer, [this] { advance(); }}) {}

void Poser::aim(const calibration::Stance& stance, Way way) {
  wanted_ = stance;
  way_ = way;
  advance();
}

void Poser::stop() {
  driver_.stop();
  driver_.connect();
  advance();
}

void Poser::resume() {
  if (!record_.halt.empty()) driver_.resume();
  paused_ = false;
  driver_.connect();
  advance();
}

void Poser::advance() {
  if (!record_.halt.empty() || !driver_.fault().empty() || (ordered_ && driver_.was_reset())) {
    paused_ = true;
    ordered_.reset();
  }
  if (paused_ || ordered_ == wanted_) return;
  const bool ready = driver_.get_ready();
  if (!record_.halt.empty()) paused_ = true;
  if (!ready) return;

  const calibration::Calibration& calibration = driver_.calibration();
  if (!ordered_) {
    ordered_ = {calibration.rest, calibration.claw_open};
    way_ = Way::lifted;
    driver_.park();
  } else if (ordered_->claw != wanted_.claw) {
    ordered_->claw = wanted_.claw;
    driver_.jog(*ordered_);
  } else if (way_ == Way::shortest && arm::is_jog(calibration, ordered_->pose, wanted_.pose)) {
    ordered_ = wanted_;
    driver_.jog(wanted_);
  } else {
    ordered_ = wanted_;
    driver_.visit(wanted_.pose);
  }
}

}  // namespace ajeeb::teach
