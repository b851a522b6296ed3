#pragma once

#include <vector>

#include "calibration/mechanisms/polar/joints.hpp"

namespace ajeeb::calibration {

/// A polar arm's angle that is far from what the other squares suggest.
struct Outlier {
  chess::Square square;
  Joint joint;
  Degrees expected;
};

/// The outliers among the `known` squares. Those of them that are not `taught` were fitted.
[[nodiscard]] std::vector<Outlier> find_outliers(const SquarePoses& table, chess::Bitboard known,
                                                 chess::Bitboard taught);

}  // namespace ajeeb::calibration
