#include "calibration/check/misplacement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

/// Among more, one that is wrong hardly bends the fit.
constexpr int few_squares = 16;

class Inspector {
 public:
  Inspector(const Calibration& values, Bitboard taught) : values_(values), taught_(taught) {}

  [[nodiscard]] std::vector<Misplacement> inspect(Bitboard fitted) const {
    if (!can_fit(values_, taught_)) return {};
    std::vector<Misplacement> found = find_turned_joints();
    if (!found.empty()) return found;
    const std::unique_ptr<Kinematics> whole = fit_kinematics(values_, taught_);
    found = taught_.count() <= few_squares ? odd_one_out(*whole) : find_strays(*whole, taught_);
    if (values_.is_polar()) return found;
    if (found.empty()) found = find_bad_shape(*whole);
    // Someone may have edited one.
    return found.empty() ? find_strays(*whole, fitted) : found;
  }

 private:
  /// In squares: as much as the model, or a person's eye, may be out.
  [[nodiscard]] double most_error() const {
    if (values_.is_gantry()) return 0.2;
    return values_.is_polar() ? 0.66 : 0.55;
  }

  [[nodiscard]] std::vector<Misplacement> find_strays(const Kinematics& kinematics,
                                                      Bitboard squares) const {
    std::vector<Misplacement> found;
    for (const Square square : squares) {
      if (error_at(kinematics, square) > most_error() ||
          has_taken_neighbours_place(kinematics, square))
        found.push_back(describe(kinematics, square));
    }
    return found;
  }

  /// A joint that does not place the gripper is held at its mean, which one slip would spoil.
  [[nodiscard]] std::vector<Misplacement> find_turned_joints() const {
    constexpr Degrees most_turn = 60;
    std::vector<Misplacement> found;
    for (Joint joint = values_.mechanism == Mechanism::articulated ? 4 : 3;
         joint < values_.joint_count(); ++joint) {
      double sum = 0;
      for (const Square square : taught_) sum += values_.squares[square][joint];
      for (const Square square : taught_) {
        const Degrees angle = values_.squares[square][joint];
        if (const Degrees usual = (sum - angle) / (taught_.count() - 1);
            std::abs(angle - usual) > most_turn)
          found.push_back(
              {Bitboard(square),
               fmt::format("its {} angle is {:g}, but the other squares have about {:.0f}",
                           values_.name_of(joint), angle, usual)});
      }
    }
    return found;
  }

  [[nodiscard]] Point offset_at(const Kinematics& kinematics, Square square) const {
    Point offset =
        kinematics.gripper_at(values_.squares[square]) - middle_of(square, values_.sizes);
    if (values_.is_polar()) offset.z = 0;  // It has no true scale.
    return offset;
  }

  [[nodiscard]] double error_at(const Kinematics& kinematics, Square square) const {
    const Point offset = offset_at(kinematics, square);
    return std::hypot(offset.x, offset.y, offset.z) / values_.sizes.square;
  }

  /// The model may be out by much the same at both, which hides this from `error_at`.
  [[nodiscard]] bool has_taken_neighbours_place(const Kinematics& kinematics, Square square) const {
    constexpr double least_apart = 0.3;
    const Point place = kinematics.gripper_at(values_.squares[square]);
    for (const Square other : taught_) {
      const Point apart = middle_of(other, values_.sizes) - middle_of(square, values_.sizes);
      if (other == square || distance(apart, {}) > 1.5 * values_.sizes.square) continue;
      if (distance(kinematics.gripper_at(values_.squares[other]), place) <
              least_apart * values_.sizes.square &&
          error_at(kinematics, square) > error_at(kinematics, other))
        return true;
    }
    return false;
  }

  [[nodiscard]] double root_mean_square(const Kinematics& kinematics, Bitboard squares) const {
    double sum = 0;
    for (const Square square : squares) sum += std::pow(error_at(kinematics, square), 2);
    return std::sqrt(sum / squares.count());
  }

  /// How far a gantry's a1, h1 and a8 are from making a level square of the stated size, in
  /// squares.
  [[nodiscard]] static double distortion(const Kinematics& kinematics) {
    const Pose rank = kinematics.moved({}, {.x = 1}).value();
    const Pose file = kinematics.moved({}, {.y = 1}).value();
    return std::abs(std::hypot(rank[0], rank[1]) - 1) + std::abs(std::hypot(file[0], file[1]) - 1) +
           std::abs(rank[0] * file[0] + rank[1] * file[1]) + std::abs(rank[2]) + std::abs(file[2]);
  }

  /// One wrong square among few bends the whole fit. Without it, the others agree.
  [[nodiscard]] std::vector<Misplacement> odd_one_out(const Kinematics& whole) const {
    constexpr double least_gain = 1.5;
    constexpr double too_close_to_doubt = 0.05;
    double closest =
        (root_mean_square(whole, taught_) + (values_.is_gantry() ? distortion(whole) : 0)) /
        least_gain;
    if (closest * least_gain < too_close_to_doubt) return {};
    std::vector<Misplacement> odd;
    for (const Square square : taught_) {
      const Bitboard others = taught_ ^ Bitboard(square);
      if (!can_fit(values_, others)) continue;
      const std::unique_ptr<Kinematics> kinematics = fit_kinematics(values_, others);
      // Any three squares fit a gantry, so the shape that they make counts too.
      const double spread = root_mean_square(*kinematics, others) +
                            (values_.is_gantry() ? distortion(*kinematics) : 0);
      if (spread >= closest || error_at(*kinematics, square) <= most_error()) continue;
      closest = spread;
      odd = {describe(*kinematics, square)};
    }
    return odd;
  }

  [[nodiscard]] Misplacement describe(const Kinematics& kinematics, Square square) const {
    const Point offset = offset_at(kinematics, square);
    const auto steps = [&](double length) {
      return static_cast<int>(std::lround(length / values_.sizes.square));
    };
    const int file = file_of(square) + steps(offset.x);
    const int rank = rank_of(square) + steps(offset.y);
    std::string where = chess::on_board(file, rank)
                            ? "over " + chess::name_of(chess::make_square(file, rank))
                            : "off the board";
    if (file == file_of(square) && rank == rank_of(square))
      where = fmt::format("{:.0f} mm aside", distance(offset, {}));
    if (std::abs(offset.z) > distance(offset, {}))
      where = fmt::format("{:.0f} mm too {}", std::abs(offset.z), offset.z > 0 ? "high" : "low");
    return {Bitboard(square), "by the other squares, the gripper is " + where + " there"};
  }

  /// No one square is to blame.
  [[nodiscard]] std::vector<Misplacement> find_bad_shape(const Kinematics& whole) const {
    constexpr double most_spread = 0.3;
    const double width = values_.sizes.square;
    if (const double spread = root_mean_square(whole, taught_); spread > most_spread) {
      return {{taught_, fmt::format("they are {:.0f} mm out on average, for a robot and a board of "
                                    "these sizes. Check the sizes, and the squares",
                                    spread * width)}};
    }
    return values_.is_gantry() ? find_skew(whole) : std::vector<Misplacement>();
  }

  // One corner that is a square out makes a side 14% too long, or turns it by 8 degrees.
  [[nodiscard]] std::vector<Misplacement> find_skew(const Kinematics& whole) const {
    constexpr double most_stretch = 0.05;
    constexpr Degrees most_skew = 3;
    const double width = values_.sizes.square;
    const Pose rank = whole.moved({}, {.x = width}).value();
    const Pose file = whole.moved({}, {.y = width}).value();
    const double across = std::hypot(rank[0], rank[1]);
    const double along = std::hypot(file[0], file[1]);
    const Degrees corner = std::atan2(std::abs(rank[0] * file[1] - rank[1] * file[0]),
                                      rank[0] * file[0] + rank[1] * file[1]) *
                           180 / std::numbers::pi;
    if (std::max(std::abs(across - width), std::abs(along - width)) > most_stretch * width ||
        std::abs(corner - 90) > most_skew) {
      return {
          {taught_, fmt::format("they make squares of {:.1f} by {:.1f} mm with a corner of {:.0f} "
                                "degrees, but the board's are {:g} mm. Check each, and GRBL's "
                                "steps for a millimetre",
                                across, along, corner, width)}};
    }
    if (std::max(std::abs(rank[2]), std::abs(file[2])) > most_stretch * width)
      return {{taught_, "they differ too much in height for a level board"}};
    return {};
  }

  const Calibration& values_;
  Bitboard taught_;
};

}  // namespace

std::vector<Misplacement> find_misplacements(const Calibration& calibration, Bitboard taught,
                                             Bitboard fitted) {
  return Inspector(calibration, taught).inspect(fitted);
}

}  // namespace ajeeb::calibration
