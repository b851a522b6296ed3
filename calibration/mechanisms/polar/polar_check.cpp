#include "calibration/mechanisms/polar/polar_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/check/findings.hpp"
#include "calibration/check/misplacement.hpp"
#include "calibration/fit/fit.hpp"
#include "calibration/mechanisms/polar/outliers.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;
using Kind = Problem::Kind;

/// Whether a ray from `pose` crosses the ring of edge squares an odd number of times, in the plane
/// of the base and reach angles.
bool is_within_edge_squares(const SquarePoses& squares, const Pose& pose) {
  const Degrees reach = pose[reach_joint];
  bool inside = false;
  Square square = Square::a1;
  for (const int step : {1, 8, -1, -8}) {
    for (int edge = 0; edge < 7; ++edge) {
      const Pose& from = squares[square];
      square = square + step;
      const Pose& to = squares[square];
      if ((from[reach_joint] > reach) == (to[reach_joint] > reach)) continue;
      const double along = (reach - from[reach_joint]) / (to[reach_joint] - from[reach_joint]);
      if (pose[base_joint] < between(from, to, along)[base_joint]) inside = !inside;
    }
  }
  return inside;
}

bool has_same_base_and_reach(const Pose& one, const Pose& other) {
  constexpr Degrees least_apart = 1;
  return std::hypot(one[base_joint] - other[base_joint], one[reach_joint] - other[reach_joint]) <
         least_apart;
}

/// Every kind of piece must be gripped within the servos' ranges, and below the carrying height.
void check_grip_angles(const Calibration& values, const TaughtPlace& place, Findings& findings) {
  if (const std::string fault = range_fault(values, place.pose); !fault.empty())
    return findings.note(Kind::out_of_range, place.step, fault);
  const auto [lowest, highest] = std::ranges::minmax(values.grip_heights.values);
  const Degrees angle = place.pose[height_joint];
  const auto height = [&](Degrees offset) {
    return fmt::format("its height angle {:g}{}", angle,
                       offset == 0 ? "" : fmt::format(", with a grip height of {:g},", offset));
  };
  if (angle + highest >= values.rest[height_joint]) {
    findings.note(Kind::too_high, place.step,
                  fmt::format("{} is not below the carrying height, {:g}", height(highest),
                              values.rest[height_joint]));
  } else if (angle + lowest < 0) {
    findings.note(Kind::out_of_range, place.step, height(lowest) + " is below 0");
  }
}

/// An outlier names the wrong angle, which helps more than naming the place, so it comes first.
Misplacements find_wrong_angles(const Draft& draft) {
  const Calibration& values = draft.values;
  const Bitboard usable = draft.usable();
  const Bitboard taught = usable & draft.taught();
  Misplacements found;
  for (const auto& [square, joint, expected] : find_outliers(values.squares, usable, taught)) {
    found.push_back({Bitboard(square),
                     fmt::format("its {} angle is {:g}, but the other squares suggest about {:.0f}",
                                 values.name_of(joint), values.squares[square][joint], expected)});
  }
  if (!found.empty() || !covers_each_quarter(taught)) return found;
  return MisplacementFinder(values, taught, {.most_error = 0.66, .compares_heights = false})
      .among_taught();
}

}  // namespace

std::vector<Problem> check_polar_places(const Draft& draft) {
  const Calibration& values = draft.values;
  Findings findings(draft);
  findings.note_missing(~draft.given);
  for (const TaughtPlace& square : findings.squares()) check_grip_angles(values, square, findings);
  for (const auto& [squares, fault] : find_wrong_angles(draft))
    findings.note(Kind::implausible, squares, fault);
  const bool knows_outline = findings.problems().empty();

  for (const TaughtPlace& slot : findings.slots()) check_grip_angles(values, slot, findings);
  for (const auto& [bin, pose] : findings.bins())
    findings.note(Kind::out_of_range, bin, range_fault(values, pose));
  findings.check_apart(has_same_base_and_reach, [&](const Pose& pose) {
    return knows_outline && is_within_edge_squares(values.squares, pose);
  });
  return findings.problems();
}

}  // namespace ajeeb::calibration
