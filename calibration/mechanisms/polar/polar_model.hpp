// The polar model: the base turns evenly with a square's bearing from the arm's foot, and reach and
// height are polynomials in its distance. The foot's place is fitted too, and lengths are in
// squares, so neither the arm's side nor the board's size need be known.
#pragma once

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// Whether these are enough squares, and spread widely enough, to predict the others.
[[nodiscard]] bool can_predict_from(chess::Bitboard squares);

/// The model's pose for every square, fitted to the `known` ones of `table`.
[[nodiscard]] Table predict(const Table& table, chess::Bitboard known);

/// Where that model has the foot, in squares from a1: along the rank, and along the file.
[[nodiscard]] std::pair<double, double> find_foot(const Table& table, chess::Bitboard known);

}  // namespace ajeeb::calibration
