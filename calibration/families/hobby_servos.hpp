#pragma once

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// An untaught arm whose joints and claw are ordinary servos of 180 degrees. It has no bins.
[[nodiscard]] inline Calibration with_hobby_servos(const Mechanism& mechanism, const Sizes& sizes,
                                                   Joint joints = 3) {
  constexpr Servo servo{.range = 180, .rising_speed = 60, .falling_speed = 60};
  Calibration values{.mechanism = &mechanism, .sizes = sizes, .claw = servo, .bins = {}};
  values.servos.assign(joints, servo);
  values.claw_open = values.claw_closed = servo.range / 2;
  values.rest = values.neutral_pose();
  return values;
}

}  // namespace ajeeb::calibration
