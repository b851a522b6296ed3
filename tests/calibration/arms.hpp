// Arms to fit, and how well a fit does on them.
#pragma once

#include <cmath>
#include <numbers>

#include "calibration/fit/fit.hpp"
#include "calibration/mechanisms/polar/joints.hpp"

namespace ajeeb::test {

/// A shoulder and an elbow on a turntable, in millimetres. The foot is measured from the middle of
/// the board, towards the h-file and the eighth rank.
struct TwoLinkArm {
  double board, foot_x, foot_y, upper_arm, forearm, shoulder_height;

  [[nodiscard]] calibration::SquarePoses table() const {
    constexpr double degrees = 180 / std::numbers::pi;
    const auto opposite = [](double side, double one, double other) {
      return std::acos((one * one + other * other - side * side) / (2 * one * other));
    };
    calibration::SquarePoses poses{};
    for (const chess::Square square : chess::all_squares) {
      const double x = (file_of(square) - 3.5) * board / 8 - foot_x;
      const double y = (rank_of(square) - 3.5) * board / 8 - foot_y;
      const double span = std::hypot(x, y, shoulder_height);
      poses[square] = {
          135 + degrees * std::atan2(x * foot_y - y * foot_x, -x * foot_x - y * foot_y),
          degrees * opposite(span, upper_arm, forearm),
          degrees * (opposite(forearm, upper_arm, span) - std::asin(shoulder_height / span))};
    }
    return poses;
  }
};

/// On each side of the board, off its centre line, and stretched nearly straight.
inline constexpr std::array<TwoLinkArm, 6> other_arms = {{{305, 0, 300, 250, 250, 80},
                                                          {400, 30, 300, 280, 260, 60},
                                                          {250, 185, 0, 180, 180, 100},
                                                          {305, -40, -250, 230, 215, 50},
                                                          {450, -345, 20, 330, 330, 120},
                                                          {200, 150, 150, 210, 170, 40}}};

/// The corners, a middle square of each edge and a centre square, in each of their 64 ways.
inline chess::Bitboard nine_squares(int way) {
  const auto middle = [&](int bit) { return 3 + (way >> bit & 1); };
  chess::Bitboard squares;
  for (const auto& [file, rank] : {std::pair(0, 0),
                                   {7, 0},
                                   {0, 7},
                                   {7, 7},
                                   {middle(0), 0},
                                   {middle(1), 7},
                                   {0, middle(2)},
                                   {7, middle(3)},
                                   {middle(4), middle(5)}})
    squares |= chess::Bitboard(chess::make_square(file, rank));
  return squares;
}

/// Over the squares that were not given, for the joint that does worst.
struct FitError {
  double rms = 0;
  double worst = 0;
};

inline FitError fit_error(const calibration::SquarePoses& truth, chess::Bitboard given) {
  calibration::Draft draft;
  draft.given = given;
  for (const chess::Square square : given) draft.values.squares[square] = truth[square];
  complete(draft);
  FitError error;
  for (const calibration::Joint joint : calibration::polar_joints) {
    double sum = 0;
    for (const chess::Square square : ~given) {
      const double off = std::abs(draft.values.squares[square][joint] - truth[square][joint]);
      sum += off * off;
      error.worst = std::max(error.worst, off);
    }
    error.rms = std::max(error.rms, std::sqrt(sum / (~given).count()));
  }
  return error;
}

}  // namespace ajeeb::test
