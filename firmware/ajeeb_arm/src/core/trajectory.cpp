#include "trajectory.h"

namespace ajeeb {
namespace firmware {
namespace {

const uint32_t ramp_milliseconds = 120;
const uint32_t first_pulse_milliseconds = 700;

uint32_t travel_time(uint16_t from, uint16_t to, const JointSetup& joint) {
  if (from == to) return 0;
  if (from == 0) return first_pulse_milliseconds;
  const auto distance = static_cast<uint32_t>(to > from ? to - from : from - to);
  const uint32_t speed = to > from ? joint.rising_speed : joint.falling_speed;
  return (distance * 1000 + speed - 1) / speed;
}

}  // namespace

void Trajectory::begin(const Pulses& from, const Pulses& to,
                       const JointSetup (&joints)[joint_count]) {
  cruise_ = 0;
  for (uint8_t i = 0; i < joint_count; ++i) {
    to_.of[i] = to.of[i] == 0 ? from.of[i] : to.of[i];
    from_.of[i] = from.of[i] == 0 || joints[i].switched ? to_.of[i] : from.of[i];
    const uint32_t time = travel_time(from.of[i], to_.of[i], joints[i]);
    if (time > cruise_) cruise_ = time;
  }
  ramp_ = cruise_ < ramp_milliseconds ? cruise_ : ramp_milliseconds;
  elapsed_ = 0;
}

Pulses Trajectory::advance_frame() {
  elapsed_ += frame_milliseconds;
  if (finished()) return to_;
  const uint32_t done = progress();
  Pulses now = from_;
  for (uint8_t i = 0; i < joint_count; ++i) {
    const int64_t distance = static_cast<int32_t>(to_.of[i]) - from_.of[i];
    if (distance != 0) now.of[i] = static_cast<uint16_t>(from_.of[i] + distance * done / cruise_);
  }
  return now;
}

// The distance covered under a trapezoid of speed, from 0 to `cruise_`.
uint32_t Trajectory::progress() const {
  if (elapsed_ < ramp_) return elapsed_ * elapsed_ / (2 * ramp_);
  if (elapsed_ <= cruise_) return elapsed_ - ramp_ / 2;
  const uint32_t left = cruise_ + ramp_ - elapsed_;
  return cruise_ - left * left / (2 * ramp_);
}

}  // namespace firmware
}  // namespace ajeeb
