#pragma once

#include <memory>
#include <string>
#include <vector>

#include "calibration/mechanism.hpp"

namespace ajeeb::calibration {

/// Squares whose poses put the gripper somewhere else than their names say.
struct Misplacement {
  chess::Bitboard squares;
  std::string fault;
};
using Misplacements = std::vector<Misplacement>;

/// Fits kinematics to the taught squares, and finds the squares that disagree with the others.
class MisplacementFinder {
 public:
  struct Rules {
    /// How far the model or a person's eye may be out, in squares.
    double most_error = 0;
    bool compares_heights = true;
    /// For a model that fits any few squares exactly: how implausible a fit is, in squares.
    double (*distortion)(const Kinematics&) = [](const Kinematics&) { return 0.; };
  };

  /// The `taught` squares must suffice for a fit, and be within the joints' ranges.
  MisplacementFinder(const Calibration& values, chess::Bitboard taught, const Rules& rules);

  /// Fitted to all the taught squares.
  [[nodiscard]] const Kinematics& kinematics() const { return *kinematics_; }
  [[nodiscard]] Misplacements among_taught() const;
  /// Those of `squares` that are too far from where the kinematics put them.
  [[nodiscard]] Misplacements among(chess::Bitboard squares) const;
  /// All the taught squares together, if they disagree although no single one is to blame.
  [[nodiscard]] Misplacements overall() const;

 private:
  [[nodiscard]] Misplacements odd_one_out() const;
  [[nodiscard]] bool has_taken_neighbours_place(chess::Square square) const;
  [[nodiscard]] Point offset_at(const Kinematics& model, chess::Square square) const;
  /// In squares.
  [[nodiscard]] double error_at(const Kinematics& model, chess::Square square) const;
  [[nodiscard]] double root_mean_square(const Kinematics& model, chess::Bitboard squares) const;
  [[nodiscard]] Misplacement describe(const Kinematics& model, chess::Square square) const;

  const Calibration& values_;
  chess::Bitboard taught_;
  Rules rules_;
  std::unique_ptr<Kinematics> kinematics_;
};

}  // namespace ajeeb::calibration
