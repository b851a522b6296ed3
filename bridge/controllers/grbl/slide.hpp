// Plans how a magnet under the board slides a piece past the others. This is pure geometry.
#pragma once

#include <functional>

#include "calibration/kinematics.hpp"

namespace ajeeb::controllers::grbl {

/// One piece, dragged from the first point to the last in straight lines.
using Drag = std::vector<calibration::Point>;

struct Slide {
  std::vector<Drag> aside;  ///< Pieces to push aside first, and to put back in reverse order.
  Drag main;
};

/// Finds a route along the lines between the squares and across empty squares. `others` are the
/// positions of the other pieces. Returns nothing if there is no route.
[[nodiscard]] std::optional<Slide> plan_slide(
    const calibration::Sizes& sizes, calibration::Point from, calibration::Point to,
    const std::vector<calibration::Point>& others,
    const std::function<bool(calibration::Point)>& is_in_reach);

}  // namespace ajeeb::controllers::grbl
