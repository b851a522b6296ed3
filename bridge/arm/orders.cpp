#include "bridge/arm/orders.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/ajeeb_arm/src/core/pulses.h"

namespace ajeeb::arm {
namespace {

using calibration::Calibration;
using calibration::Degrees;
using calibration::Pose;
using calibration::Servo;

std::uint32_t pulse(const Servo& servo, Degrees angle) {
  return static_cast<std::uint32_t>(std::lround(servo.pulse_for(angle)));
}

/// `angles` are all that the joint takes, with its rest first.
Order joint_order(firmware::Joint joint, const Servo& servo, const std::vector<Degrees>& angles,
                  int speed_percent) {
  const auto speed = [&](double degrees_a_second) {
    const double microseconds =
        degrees_a_second * servo.microseconds_per_degree() * speed_percent / 100;
    return static_cast<std::uint32_t>(std::max(1.0, std::floor(microseconds)));
  };
  const auto [least, most] = std::minmax_element(angles.begin(), angles.end());
  return {firmware::Verb::joint,
          {joint, pulse(servo, *least), pulse(servo, *most), pulse(servo, angles.front()),
           speed(servo.rising_speed), speed(servo.falling_speed)}};
}

}  // namespace

std::vector<Order> setup_orders(const Calibration& calibration, int speed_percent) {
  const auto angles = [&](Degrees Pose::*joint) {
    std::vector<Degrees> all = {calibration.rest.*joint};
    for (const Pose& pose : calibration.squares.values) all.push_back(pose.*joint);
    for (const Pose& pose : calibration.bins.values) all.push_back(pose.*joint);
    return all;
  };
  return {joint_order(firmware::base, calibration.base, angles(&Pose::base), speed_percent),
          joint_order(firmware::reach, calibration.reach, angles(&Pose::reach), speed_percent),
          joint_order(firmware::height, calibration.height, angles(&Pose::height), speed_percent),
          joint_order(firmware::claw, calibration.claw,
                      {calibration.claw_open, calibration.claw_closed}, speed_percent),
          {firmware::Verb::grip, {pulse(calibration.claw, calibration.claw_closed)}}};
}

Order carry_order(const Calibration& calibration, std::uint16_t number, const Transfer& transfer) {
  Order order{firmware::Verb::carry, {number}};
  const Pose& destination =
      transfer.to ? calibration.squares[*transfer.to] : calibration.bins[color_of(transfer.piece)];
  for (const Pose& pose : {calibration.squares[transfer.from], destination}) {
    order.arguments.insert(order.arguments.end(), {pulse(calibration.base, pose.base),
                                                   pulse(calibration.reach, pose.reach),
                                                   pulse(calibration.height, pose.height)});
  }
  return order;
}

}  // namespace ajeeb::arm
