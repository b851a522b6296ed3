#include "calibration/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/chess/bitboard.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Square;

/// A taught table is about a degree out at each square, and up to five from its neighbours'
/// estimate.
constexpr Degrees largest_plausible_error = 8;

void check_range(const Calibration& calibration, Square square) {
  const Pose& pose = calibration.squares[square];
  const std::array servos = {&calibration.base, &calibration.reach, &calibration.height};
  for (std::size_t i = 0; i < servos.size(); ++i) {
    const Degrees angle = pose.*pose_joints.at(i).angle;
    if (angle < 0 || angle > servos.at(i)->range) {
      throw InputError(fmt::format("{}: its {} angle {} is outside 0 to {}", name_of(square),
                                   pose_joints.at(i).name, angle, servos.at(i)->range));
    }
  }
  if (pose.height >= calibration.rest.height) {
    throw InputError(fmt::format("{}: its height angle {} is not below the carrying height, {}",
                                 name_of(square), pose.height, calibration.rest.height));
  }
}

/// Each rectangle of squares with a corner here gives an estimate from its other three corners. A
/// wrong neighbour spoils only some of them, so the median stands.
Degrees estimate(const Calibration& calibration, Square square, Degrees Pose::*angle) {
  const auto at = [&](int file, int rank) {
    return calibration.squares[chess::make_square(file, rank)].*angle;
  };
  const int file = file_of(square);
  const int rank = rank_of(square);
  std::vector<Degrees> estimates;
  for (const Square corner : chess::all_squares) {
    const int files = std::abs(file_of(corner) - file);
    const int ranks = std::abs(rank_of(corner) - rank);
    if (files == 0 || ranks == 0 || files + ranks > 3) continue;
    estimates.push_back(at(file_of(corner), rank) + at(file, rank_of(corner)) -
                        calibration.squares[corner].*angle);
  }
  std::sort(estimates.begin(), estimates.end());
  return (estimates[(estimates.size() - 1) / 2] + estimates[estimates.size() / 2]) / 2;
}

/// A wrong square pulls its neighbours' estimates too, so blame the one whose correction mends
/// most.
Degrees total_error(const Calibration& calibration, Degrees Pose::*angle) {
  Degrees total = 0;
  for (const Square square : chess::all_squares) {
    total += std::abs(calibration.squares[square].*angle - estimate(calibration, square, angle));
  }
  return total;
}

void check_plausible(const Calibration& calibration, const PoseJoint& joint) {
  std::optional<std::pair<Degrees, Square>> culprit;
  for (const Square square : chess::all_squares) {
    Calibration mended = calibration;
    Degrees& angle = mended.squares[square].*joint.angle;
    const Degrees expected = estimate(calibration, square, joint.angle);
    if (std::abs(angle - expected) <= largest_plausible_error) continue;
    angle = expected;
    const std::pair suspect(total_error(mended, joint.angle), square);
    culprit = std::min(culprit.value_or(suspect), suspect);
  }
  if (!culprit) return;
  const Square square = culprit->second;
  throw InputError(
      fmt::format("{}: its {} angle is {}, but the squares around it suggest about {:.0f}",
                  name_of(square), joint.name, calibration.squares[square].*joint.angle,
                  estimate(calibration, square, joint.angle)));
}

}  // namespace

void check(const Calibration& calibration) {
  for (const Square square : chess::all_squares) check_range(calibration, square);
  for (const PoseJoint& joint : pose_joints) check_plausible(calibration, joint);
}

}  // namespace ajeeb::calibration
