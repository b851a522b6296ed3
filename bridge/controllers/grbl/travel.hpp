#pragma once

#include "bridge/controllers/grbl/protocol.hpp"

namespace ajeeb::controllers::grbl {

/// The machine coordinates that each axis can take. Stock GRBL runs from minus its travel to 0.
/// With a forced origin, and under FluidNC, the range starts at the homed position instead, and may
/// be positive.
class MachineTravel {
 public:
  /// `homed` is the position just after homing. The settings must have passed `settings_fault`.
  MachineTravel(const Settings& settings, const calibration::Pose& homed);

  /// The ranges to teach within. They keep clear of the switches, and within the stated travel.
  [[nodiscard]] calibration::JointLimits limits_for(
      const calibration::Calibration& calibration) const;
  /// Why the calibration could send an axis beyond its travel, in full sentences. Empty if it
  /// cannot.
  [[nodiscard]] std::string mismatch_with(const calibration::Calibration& calibration) const;

 private:
  struct Axis {
    double homed = 0;
    double away = -1;  ///< The direction from its switch: 1 or -1.
    calibration::JointLimit range;
  };

  double pull_off_;
  std::array<Axis, 3> axes_;
};

}  // namespace ajeeb::controllers::grbl
