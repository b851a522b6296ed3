#include "calibration/fit/fit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/mechanisms/polar/polar_model.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

/// Whether three of them make a triangle of over a third of the area that three corners do.
bool spans_the_board(Bitboard squares) {
  constexpr int least_doubled_area = 18;
  for (const Square one : squares) {
    for (const Square two : squares) {
      for (const Square three : squares) {
        if ((file_of(two) - file_of(one)) * (rank_of(three) - rank_of(one)) -
                (rank_of(two) - rank_of(one)) * (file_of(three) - file_of(one)) >=
            least_doubled_area)
          return true;
      }
    }
  }
  return false;
}

chess::BySquare<std::optional<Pose>> fitted_squares(const Calibration& values, Bitboard taught) {
  chess::BySquare<std::optional<Pose>> poses;
  if (values.is_polar()) {
    const Table table = predict(values.squares, taught);
    for (const Square square : ~taught) poses[square] = rounded(table[square], 1);
    return poses;
  }
  const std::unique_ptr<Kinematics> kinematics = fit_kinematics(values, taught);
  for (const Square square : ~taught) {
    if (const auto pose = kinematics->pose_at(middle_of(square, values.sizes)))
      poses[square] = rounded(*pose, 2);
  }
  return poses;
}

/// In squares, the best first: columns beside the h-file, and then rows before the first rank.
std::vector<Point> places_for_white(Mechanism mechanism) {
  // From above there is room for the board's frame. From below, the lanes go on between the slots.
  const bool slides = mechanism == Mechanism::under_board;
  const double nearest = slides ? 1 : 1.5;
  std::vector<Point> points;
  for (const bool beside : {true, false}) {
    for (int line = 0; line < 3 && (beside || !slides); ++line) {
      for (int along = 0; along < 8; ++along)
        points.push_back(beside ? Point{7 + nearest + line, 0. + along}
                                : Point{0. + along, -nearest - line});
    }
  }
  return points;
}

}  // namespace

bool can_fit(const Calibration& calibration, Bitboard squares) {
  return calibration.is_gantry() ? spans_the_board(squares) : can_predict_from(squares);
}

std::unique_ptr<Kinematics> fit_kinematics(const Calibration& calibration, Bitboard known) {
  if (calibration.is_polar()) return fit_polar(calibration, known);
  return calibration.is_gantry() ? fit_gantry(calibration, known)
                                 : fit_linked_arm(calibration, known);
}

void complete(Draft& draft) {
  const Bitboard taught = draft.taught();
  if (!can_fit(draft.values, taught)) {
    throw InputError(
        draft.values.is_gantry()
            ? "a fit needs three taught squares that lie far apart. Best are a1, h1 and a8"
            : fmt::format("a fit needs 6 taught squares or more, with one in each quarter of the "
                          "board, and {} are taught. Best are the corners, the middle of each "
                          "edge, and the centre",
                          taught.count()));
  }
  const auto fitted = fitted_squares(draft.values, taught);
  draft.given = taught;
  for (const Square square : ~taught) {
    draft.values.squares[square] = fitted[square].value_or(Pose());
    if (fitted[square]) draft.given |= Bitboard(square);
  }
  draft.values.unverified = draft.given & ~taught;
}

std::vector<Pose> lay_out_slots(const Workspace& workspace, chess::Color side) {
  const Calibration& values = workspace.calibration();
  const Kinematics& kinematics = *workspace.kinematics();
  // Nobody has steered the arm to these places, and the fit knows its angles only roughly.
  constexpr Degrees clear_of_limits = 3;
  std::vector<Pose> slots;
  for (Point point : places_for_white(values.mechanism)) {
    if (side == chess::Color::black) point = Point{7, 7} - point;
    point = point * values.sizes.square;
    const auto is_near = [&](const std::optional<Pose>& bin) {
      return bin && distance(kinematics.gripper_at(*bin), point) < 1.8 * values.sizes.square;
    };
    const std::optional<Pose> pose = kinematics.pose_at(point);
    if (pose && slots.size() < slots_for_a_set &&
        std::ranges::none_of(values.bins.values, is_near) &&
        workspace.reach_fault(rounded(*pose, 2), clear_of_limits).empty())
      slots.push_back(rounded(*pose, 2));
  }
  return slots;
}

}  // namespace ajeeb::calibration
