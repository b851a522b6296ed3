#pragma once

#include <memory>

#include "calibration/calibration.hpp"
#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {

/// A polar arm plays by its angles alone. These kinematics serve to draw it and to find misplaced
/// squares. They assume a board of the usual size, so they have no true scale.
[[nodiscard]] std::unique_ptr<Kinematics> fit_polar(const Calibration& calibration,
                                                    chess::Bitboard known);

}  // namespace ajeeb::calibration
