// How a magnet under the board gets a piece past the others. It is pure geometry.
#pragma once

#include <functional>

#include "calibration/kinematics.hpp"

namespace ajeeb::robot::grbl {

/// One piece, dragged from the first point to the last in straight lines.
using Drag = std::vector<calibration::Point>;

struct Slide {
  std::vector<Drag> aside;  ///< These come first, and are undone afterwards, the last first.
  Drag main;
};

/// A way along the lines between the squares, and across empty ones. The `others` are the other
/// pieces. Nothing if there is none.
[[nodiscard]] std::optional<Slide> plan_slide(
    const calibration::Sizes& sizes, calibration::Point from, calibration::Point to,
    const std::vector<calibration::Point>& others,
    const std::function<bool(calibration::Point)>& is_in_reach);

}  // namespace ajeeb::robot::grbl
