// Fitting computes the squares that were not taught from the few that were.
#pragma once

#include "calibration/mechanism.hpp"

namespace ajeeb::calibration {

/// The corners, the middle of each edge and the centre: for a model that is curved.
[[nodiscard]] Anchors nine_anchors();
/// Whether there are at least six squares, with one in each quarter of the board.
[[nodiscard]] bool covers_each_quarter(chess::Bitboard squares);
/// Three corners: for a model that is linear.
[[nodiscard]] Anchors corner_anchors();

/// Gives each square that is not taught the model's pose, and marks it unverified. A square that is
/// out of reach gets no pose. Throws InputError if too few squares are taught.
void complete(Draft& draft);

}  // namespace ajeeb::calibration
