#pragma once

#include <cstdint>

#include "engine/chess/types.hpp"

namespace ajeeb::calibration {

using Degrees = double;

/// The three joints' angles that put the claw at one place.
struct Pose {
  Degrees base = 0;
  Degrees reach = 0;
  Degrees height = 0;
};

struct PoseJoint {
  const char* name;
  Degrees Pose::*angle;
};
inline constexpr std::array<PoseJoint, 3> pose_joints = {
    {{"base", &Pose::base}, {"reach", &Pose::reach}, {"height", &Pose::height}}};

struct Servo {
  Degrees range = 270;
  double pulse_at_zero = 500;  ///< In microseconds.
  double pulse_at_range = 2500;
  double rising_speed = 0;  ///< In degrees a second, while the angle grows.
  double falling_speed = 0;

  [[nodiscard]] double microseconds_per_degree() const {
    return (pulse_at_range - pulse_at_zero) / range;
  }
  [[nodiscard]] double pulse_for(Degrees angle) const {
    return pulse_at_zero + angle * microseconds_per_degree();
  }
  [[nodiscard]] Degrees angle_for(double pulse) const {
    return (pulse - pulse_at_zero) / microseconds_per_degree();
  }
};

/// One arm at one board. What a file leaves out is the reference arm's, as given here.
struct Calibration {
  Servo base{.rising_speed = 100, .falling_speed = 100};
  Servo reach{.rising_speed = 67, .falling_speed = 67};
  Servo height{.rising_speed = 14, .falling_speed = 10};
  Servo claw{.pulse_at_range = 2000, .rising_speed = 76, .falling_speed = 25};

  Pose rest{212, 125, 35};  ///< Its height is also the carrying height.
  Degrees claw_open = 12;
  Degrees claw_closed = 50;

  chess::BySquare<Pose> squares{};                                    ///< Where the claw grips.
  chess::ByColor<Pose> bins{Pose{260, 150, 15}, Pose{150, 150, 15}};  ///< For captured men.
};

}  // namespace ajeeb::calibration
