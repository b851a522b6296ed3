// Whether a robot can reach a board at all, from its sizes alone.
#pragma once

#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {

/// Where an arm of two links has the most room: how far its foot stands behind the middles of the
/// nearest squares, on the board's centre line. Nothing if it reaches the board from nowhere.
[[nodiscard]] std::optional<double> best_standoff(const Calibration& calibration);

/// Why no teaching could make these sizes work, and which would; empty if they may.
[[nodiscard]] std::string size_fault(const Calibration& calibration);

}  // namespace ajeeb::calibration
