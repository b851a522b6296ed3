// The polar model: the base turns evenly with a square's bearing from the arm's foot, and reach and
// height are polynomials in its distance. The foot's place is fitted too, and lengths are in
// squares, so neither the arm's side nor the board's size need be known.
#pragma once

#include "calibration/mechanisms/polar/joints.hpp"

namespace ajeeb::calibration {

/// The model's pose for every square, fitted to the `known` ones of `table`. Those must cover each
/// quarter of the board.
[[nodiscard]] SquarePoses predict(const SquarePoses& table, chess::Bitboard known);

/// Where that model puts the arm's foot, as a file and a rank that may be off the board.
[[nodiscard]] std::pair<double, double> find_foot(const SquarePoses& table, chess::Bitboard known);

}  // namespace ajeeb::calibration
