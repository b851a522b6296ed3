#pragma once

#include "calibration/check.hpp"

namespace ajeeb::calibration {

/// The board as SVG, with each square's distance from the model, and the findings on it.
[[nodiscard]] std::string draw_map(const Draft& draft, const std::vector<Problem>& problems);

}  // namespace ajeeb::calibration
