// Taught squares that are at another place on the board than their names say.
#pragma once

#include "calibration/kinematics.hpp"

namespace ajeeb::calibration {

struct Misplacement {
  chess::Bitboard squares;
  std::string fault;
};

/// Among the `taught` and the `fitted` squares, which must be within their joints' ranges.
[[nodiscard]] std::vector<Misplacement> find_misplacements(const Calibration& calibration,
                                                           chess::Bitboard taught,
                                                           chess::Bitboard fitted);

}  // namespace ajeeb::calibration
