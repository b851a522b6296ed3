#include "calibration/check/misplacement.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ajeeb::calibration {

using chess::Bitboard;
using chess::Square;

MisplacementFinder::MisplacementFinder(const Calibration& values, Bitboard taught,
                                       const Rules& rules)
    : values_(values),
      taught_(taught),
      rules_(rules),
      kinematics_(values.mechanism->fit(values, taught)) {}

Misplacements MisplacementFinder::among_taught() const {
  // With more squares than this, one that is wrong hardly distorts the fit.
  constexpr int few_squares = 16;
  return taught_.count() <= few_squares ? odd_one_out() : among(taught_);
}

Misplacements MisplacementFinder::among(Bitboard squares) const {
  Misplacements found;
  for (const Square square : squares) {
    if (error_at(*kinematics_, square) > rules_.most_error || has_taken_neighbours_place(square))
      found.push_back(describe(*kinematics_, square));
  }
  return found;
}

Misplacements MisplacementFinder::overall() const {
  constexpr double most_spread = 0.3;
  const double spread = root_mean_square(*kinematics_, taught_);
  if (!(spread > most_spread)) return {};
  return {{taught_, fmt::format("these squares are {:.0f} mm out on average, for a robot and a "
                                "board of these sizes. Check the sizes, and then each square",
                                spread * values_.sizes.square)}};
}

// One wrong square among few distorts the whole fit. So leave out each in turn, and blame the one
// without which the others agree best.
Misplacements MisplacementFinder::odd_one_out() const {
  constexpr double least_gain = 1.5;
  constexpr double too_close_to_doubt = 0.05;
  const auto disagreement = [&](const Kinematics& model, Bitboard squares) {
    return root_mean_square(model, squares) + rules_.distortion(model);
  };
  const double with_all = disagreement(*kinematics_, taught_);
  if (with_all < too_close_to_doubt) return {};
  double closest = with_all / least_gain;
  Misplacements odd;
  for (const Square square : taught_) {
    const Bitboard others = taught_ ^ Bitboard(square);
    if (!values_.mechanism->anchors.suffice(others)) continue;
    const std::unique_ptr<Kinematics> model = values_.mechanism->fit(values_, others);
    const double without = disagreement(*model, others);
    if (without >= closest || error_at(*model, square) <= rules_.most_error) continue;
    closest = without;
    odd = {describe(*model, square)};
  }
  return odd;
}

// Two neighbours with the same pose can each be within `most_error` of the model, so they are
// compared with each other too.
bool MisplacementFinder::has_taken_neighbours_place(Square square) const {
  constexpr double least_apart = 0.3;
  const Kinematics& model = *kinematics_;
  const Point place = model.gripper_at(values_.squares[square]);
  for (const Square other : taught_) {
    const Point apart = middle_of(other, values_.sizes) - middle_of(square, values_.sizes);
    if (other == square || distance(apart, {}) > 1.5 * values_.sizes.square) continue;
    if (distance(model.gripper_at(values_.squares[other]), place) <
            least_apart * values_.sizes.square &&
        error_at(model, square) > error_at(model, other))
      return true;
  }
  return false;
}

Point MisplacementFinder::offset_at(const Kinematics& model, Square square) const {
  Point offset = model.gripper_at(values_.squares[square]) - middle_of(square, values_.sizes);
  if (!rules_.compares_heights) offset.z = 0;
  return offset;
}

double MisplacementFinder::error_at(const Kinematics& model, Square square) const {
  const Point offset = offset_at(model, square);
  return std::hypot(offset.x, offset.y, offset.z) / values_.sizes.square;
}

double MisplacementFinder::root_mean_square(const Kinematics& model, Bitboard squares) const {
  double sum = 0;
  for (const Square square : squares) sum += std::pow(error_at(model, square), 2);
  return std::sqrt(sum / squares.count());
}

Misplacement MisplacementFinder::describe(const Kinematics& model, Square square) const {
  const Point offset = offset_at(model, square);
  const auto steps = [&](double length) {
    return static_cast<int>(std::lround(length / values_.sizes.square));
  };
  const int file = file_of(square) + steps(offset.x);
  const int rank = rank_of(square) + steps(offset.y);
  std::string where = chess::on_board(file, rank)
                          ? "over " + chess::name_of(chess::make_square(file, rank))
                          : "off the board";
  if (file == file_of(square) && rank == rank_of(square))
    where = fmt::format("{:.0f} mm to one side", distance(offset, {}));
  if (std::abs(offset.z) > distance(offset, {}))
    where = fmt::format("{:.0f} mm too {}", std::abs(offset.z), offset.z > 0 ? "high" : "low");
  return {Bitboard(square), "judging by the other squares, this pose puts the gripper " + where};
}

}  // namespace ajeeb::calibration
