#include "calibration/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/check/misplacement.hpp"
#include "calibration/mechanisms/polar/outliers.hpp"
#include "calibration/reach.hpp"
#include "calibration/workspace.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;
using Kind = Problem::Kind;

/// Whether a ray from a polar arm's pose crosses the ring of edge squares an odd number of times.
bool is_within_edge_squares(const Table& squares, const Pose& pose) {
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

class Checker {
 public:
  explicit Checker(const Draft& draft) : draft_(draft), values_(draft.values), workspace_(draft) {}

  std::vector<Problem> problems() {
    if (const std::string fault = size_fault(values_); !fault.empty())
      return {{Kind::other, {}, "sizes: " + fault}};
    for (const Square square : draft_.doubled)
      note(Kind::doubled, spot(square), "it is given twice");
    // A square that is wrong bends the fit, which would then find fault with others.
    const std::vector<Problem> misplaced = find_misplaced();
    if (values_.is_polar() || misplaced.empty()) {
      check_missing();
      for (const Square square : draft_.given) check_grip(spot(square));
    }
    problems_.insert(problems_.end(), misplaced.begin(), misplaced.end());
    judges_places_ = problems_.empty() && has_kinematics();
    if (values_.is_polar() || judges_places_) check_slots_and_bins();
    check_rest();

    if (values_.claw_open == values_.claw_closed) {
      note(draft_.taught_parts.contains(Part::closed_claw) ? Kind::other : Kind::missing,
           {"claw", {}, Part::closed_claw}, "it is open and closed at the same angle");
    }
    return problems_;
  }

 private:
  struct NamedPose {
    std::string name;
    Pose pose;
    TeachStep step;
    int line = 0;
  };

  [[nodiscard]] bool has_kinematics() const { return workspace_.kinematics() != nullptr; }
  [[nodiscard]] Point point_of(const Pose& pose) const {
    return workspace_.kinematics()->gripper_at(pose);
  }

  [[nodiscard]] NamedPose spot(Square square) const {
    return {chess::name_of(square), values_.squares[square], square, draft_.lines[square]};
  }

  static Problem problem_at(Kind kind, const NamedPose& at, const std::string& fault) {
    const std::string line = at.line > 0 ? fmt::format("line {}: ", at.line) : "";
    const Square* const square = std::get_if<Square>(&at.step);
    return {kind, square != nullptr ? Bitboard(*square) : Bitboard(), line + at.name + ": " + fault,
            square != nullptr ? std::nullopt : std::optional(at.step)};
  }

  void note(Kind kind, const NamedPose& at, const std::string& fault) {
    if (!fault.empty()) problems_.push_back(problem_at(kind, at, fault));
  }

  void check_missing() {
    Bitboard beyond;
    for (const Square square : ~draft_.given) {
      if (has_kinematics() && !workspace_.kinematics()->pose_at(middle_of(square, values_.sizes)))
        beyond |= Bitboard(square);
    }
    if (beyond.any()) {
      problems_.push_back(
          {Kind::out_of_range, beyond,
           names_of(beyond) +
               ": beyond the arm's reach. Move the board nearer, and teach it again"});
    }
    if (const Bitboard missing = ~draft_.given & ~beyond; missing.any()) {
      problems_.push_back(
          {Kind::missing, missing,
           (values_.is_gantry() ? "no place for " : "no angles for ") + names_of(missing)});
    }
  }

  /// Every kind of piece must be gripped within the joints' ranges, and lifted from there.
  void check_grip(const NamedPose& at) {
    if (!values_.is_polar()) return note(Kind::out_of_range, at, workspace_.reach_fault(at.pose));
    if (const std::string fault = range_fault(values_, at.pose); !fault.empty())
      return note(Kind::out_of_range, at, fault);
    const auto [lowest, highest] = std::ranges::minmax(values_.grip_heights.values);
    const Degrees angle = at.pose[height_joint];
    const auto height = [&](Degrees offset) {
      return fmt::format("its height angle {:g}{}", angle,
                         offset == 0 ? "" : fmt::format(", with a grip height of {:g},", offset));
    };
    if (angle + highest >= values_.rest[height_joint]) {
      note(Kind::too_high, at,
           fmt::format("{} is not below the carrying height, {:g}", height(highest),
                       values_.rest[height_joint]));
    } else if (angle + lowest < 0) {
      note(Kind::out_of_range, at, height(lowest) + " is below 0");
    }
  }

  [[nodiscard]] std::vector<Problem> find_misplaced() const {
    const Bitboard usable = usable_squares(draft_);
    std::vector<Problem> found;
    if (values_.is_polar()) {
      for (const Outlier& outlier :
           find_outliers(values_.squares, usable, usable & draft_.taught())) {
        found.push_back(problem_at(
            Kind::implausible, spot(outlier.square),
            fmt::format("its {} angle is {:g}, but the other squares suggest about {:.0f}",
                        values_.name_of(outlier.joint),
                        values_.squares[outlier.square][outlier.joint], outlier.expected)));
      }
    }
    if (!found.empty()) return found;
    for (const auto& [squares, fault] :
         find_misplacements(values_, usable & draft_.taught(), usable & values_.unverified)) {
      found.push_back(squares.count() == 1
                          ? problem_at(Kind::implausible, spot(squares.first()), fault)
                          : Problem{Kind::implausible, squares, names_of(squares) + ": " + fault});
    }
    return found;
  }

  void check_slots_and_bins() {
    std::vector<NamedPose> taken;
    for (const Square square : draft_.given) taken.push_back(spot(square));
    for (const chess::Color side : chess::colors) {
      for (std::size_t index = 0; index < values_.slots[side].size(); ++index) {
        const NamedPose slot{name_of(Slot{side, index}), values_.slots[side][index],
                             Slot{side, index}};
        check_grip(slot);
        check_level(slot);
        check_apart(slot, taken);
        taken.push_back(slot);
      }
    }
    for (const chess::Color side : chess::colors) {
      if (!values_.bins[side]) continue;
      const NamedPose bin{chess::name_of(side) + " bin", *values_.bins[side], bin_part(side)};
      note(Kind::out_of_range, bin,
           values_.is_polar() ? range_fault(values_, bin.pose) : workspace_.reach_fault(bin.pose));
      check_apart(bin, taken);
    }
  }

  /// The table may be lower than the board by the board's thickness.
  void check_level(const NamedPose& slot) {
    constexpr double thickest_board = 25;
    if (values_.is_polar() || std::abs(point_of(slot.pose).z) <= thickest_board) return;
    note(Kind::other, slot,
         fmt::format("it is {:.0f} mm {} than the squares", std::abs(point_of(slot.pose).z),
                     point_of(slot.pose).z > 0 ? "higher" : "lower"));
  }

  [[nodiscard]] bool is_same_place(const Pose& one, const Pose& other) const {
    constexpr Degrees least_apart = 1;
    if (!values_.is_polar())
      return distance(point_of(one), point_of(other)) < 0.7 * values_.sizes.square;
    return std::hypot(one[base_joint] - other[base_joint], one[reach_joint] - other[reach_joint]) <
           least_apart;
  }

  /// Within `margin` squares of the outer squares' middles.
  [[nodiscard]] bool is_over_board(const Pose& pose, double margin) const {
    if (values_.is_polar()) return is_within_edge_squares(values_.squares, pose);
    const Point from_middle = point_of(pose) * (1 / values_.sizes.square) - Point{3.5, 3.5};
    return std::max(std::abs(from_middle.x), std::abs(from_middle.y)) < 3.5 + margin;
  }

  void check_apart(const NamedPose& at, const std::vector<NamedPose>& others) {
    for (const NamedPose& other : others) {
      if (is_same_place(at.pose, other.pose))
        return note(Kind::other, at, "it is in the same place as " + other.name);
    }
    if (judges_places_ && is_over_board(at.pose, 0.5))
      note(Kind::other, at, "it is over the board");
  }

  void check_rest() {
    const NamedPose rest{"rest", values_.rest, Part::rest};
    if (!draft_.taught_parts.contains(Part::rest) && !values_.is_gantry() &&
        values_.rest == values_.neutral_pose())
      return note(Kind::missing, rest, "it has not been taught");
    if (values_.is_polar() || values_.mechanism == Mechanism::under_board || !judges_places_)
      return;
    note(Kind::out_of_range, rest, workspace_.pose_fault(values_.rest));
    if (point_of(values_.rest).z < values_.sizes.tallest_piece && is_over_board(values_.rest, 1))
      return note(Kind::other, rest, "it is over the board, and lower than the tallest piece");
    if (point_of(workspace_.hover(values_.rest)).z < values_.sizes.tallest_piece)
      note(Kind::other, rest,
           "it is lower than the tallest piece, and the gripper cannot rise from there");
  }

  const Draft& draft_;
  const Calibration& values_;
  Workspace workspace_;
  std::vector<Problem> problems_;
  bool judges_places_ = false;  ///< The board's outline is known.
};

/// Takes the problems of bins that were never taught out of `problems`, and those bins out of what
/// it returns. They are the reference arm's, and may be anywhere on another.
Calibration drop_unusable_bins(const Draft& draft, std::vector<Problem>& problems) {
  Calibration values = draft.values;
  for (const chess::Color side : chess::colors) {
    const auto is_of_bin = [&](const Problem& problem) {
      return problem.step == TeachStep(bin_part(side));
    };
    if (!draft.taught_parts.contains(bin_part(side)) && std::erase_if(problems, is_of_bin) > 0)
      values.bins[side].reset();
  }
  return values;
}

}  // namespace

std::vector<Problem> check(const Draft& draft) {
  std::vector<Problem> problems = Checker(draft).problems();
  drop_unusable_bins(draft, problems);
  return problems;
}

Calibration checked(const Draft& draft) {
  constexpr std::size_t most_shown = 3;
  std::vector<Problem> problems = Checker(draft).problems();
  Calibration values = drop_unusable_bins(draft, problems);
  if (problems.empty()) return values;
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(problems.size(), most_shown); ++i)
    texts.push_back(problems[i].text);
  if (problems.size() > most_shown)
    texts.push_back(
        fmt::format("and {} more, which 'calibrate check' lists", problems.size() - most_shown));
  throw InputError(text::join(texts, "; "));
}

Bitboard usable_squares(const Draft& draft) {
  Bitboard usable;
  for (const Square square : draft.given) {
    if (range_fault(draft.values, draft.values.squares[square]).empty()) usable |= Bitboard(square);
  }
  return usable;
}

std::string caution_about(const Calibration& calibration) {
  if (calibration.unverified.empty() || calibration.is_gantry()) return "";
  return fmt::format(
      "{} of the 64 squares are fitted and unverified. {}A lesson visits them: press Teach a robot "
      "on the page, or run 'ajeeb-bridge calibrate'.",
      calibration.unverified.count(),
      calibration.unsafe_squares().any()
          ? "The arm does not grip there, because it could miss by most of a square. "
          : "");
}

}  // namespace ajeeb::calibration
