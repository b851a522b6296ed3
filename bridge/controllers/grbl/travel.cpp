#include "bridge/controllers/grbl/travel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace ajeeb::controllers::grbl {
namespace {

/// In millimetres. A position is reported in whole steps of the motor.
constexpr double position_tolerance = 0.25;

calibration::JointLimit range_between(double one, double other) {
  return {std::min(one, other), std::max(one, other)};
}

}  // namespace

// FluidNC lists no pull-off distance, because its range starts after the pull-off.
MachineTravel::MachineTravel(const Settings& settings, const calibration::Pose& homed)
    : pull_off_(settings.contains(pull_off_setting) ? settings.at(pull_off_setting) : 0) {
  for (calibration::Joint index = 0; index < axes_.size(); ++index) {
    Axis& axis = axes_.at(index);
    const double travel = travel_of(settings, index);
    axis.homed = homed[index];
    axis.away = homes_downwards(settings, index) ? 1 : -1;
    const double stock_homed = axis.away > 0 ? pull_off_ - travel : -pull_off_;
    axis.range = std::abs(axis.homed - stock_homed) <= position_tolerance
                     ? range_between(-travel, 0)
                     : range_between(axis.homed, axis.homed + axis.away * travel);
  }
}

calibration::JointLimits MachineTravel::limits_for(
    const calibration::Calibration& calibration) const {
  calibration::JointLimits limits;
  for (calibration::Joint index = 0; index < calibration.joint_count(); ++index) {
    const Axis& axis = axes_.at(index);
    // The far end may have a switch too.
    const double length = std::clamp(axis.range.most - axis.range.least - 2 * pull_off_, 1.,
                                     calibration.sizes.travel(index));
    const calibration::Pose ends =
        calibration::rounded({axis.homed, axis.homed + axis.away * length}, 3);
    limits.at(index) = range_between(ends[0], ends[1]);
  }
  return limits;
}

std::string MachineTravel::mismatch_with(const calibration::Calibration& calibration) const {
  for (calibration::Joint index = 0; index < calibration.joint_count(); ++index) {
    const calibration::JointLimit& range = axes_.at(index).range;
    const auto [least, most] = calibration.range_of(index);
    if (least >= range.least - position_tolerance && most <= range.most + position_tolerance)
      continue;
    return fmt::format(
        "Its {} axis runs from {:g} to {:g}, but the calibration was made for {:g} to {:g}. Teach "
        "the gantry again, so that it learns its range.",
        calibration.name_of(index), range.least, range.most, least, most);
  }
  return "";
}

}  // namespace ajeeb::controllers::grbl
