#pragma once

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// A polar arm's angle that is far from where the rest of the table puts it.
struct Outlier {
  chess::Square square;
  Joint joint;
  Degrees expected;
};

/// Among the `known` squares, of which those that are not `taught` were fitted.
[[nodiscard]] std::vector<Outlier> find_outliers(const Table& table, chess::Bitboard known,
                                                 chess::Bitboard taught);

}  // namespace ajeeb::calibration
