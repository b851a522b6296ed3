#pragma once

// From the calibration's degrees to the firmware's microseconds.

#include "bridge/arm/link.hpp"
#include "bridge/arm/plan.hpp"
#include "calibration/calibration.hpp"

namespace ajeeb::arm {

/// What the firmware must be told before it is woken. Each joint's limits are the least and the
/// greatest pulse that the calibration uses.
[[nodiscard]] std::vector<Order> setup_orders(const calibration::Calibration& calibration,
                                              int speed_percent);

[[nodiscard]] Order carry_order(const calibration::Calibration& calibration, std::uint16_t number,
                                const Transfer& transfer);

}  // namespace ajeeb::arm
