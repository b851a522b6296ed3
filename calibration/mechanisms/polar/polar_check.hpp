#pragma once

#include <vector>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// `Mechanism::check_places` for a polar arm. It judges the angles themselves.
[[nodiscard]] std::vector<Problem> check_polar_places(const Draft& draft);

}  // namespace ajeeb::calibration
