#include "calibration/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calibration/plausibility.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;
using Kind = Problem::Kind;

/// Whether a ray from the pose crosses the ring of edge squares an odd number of times.
bool is_over_board(const Table& squares, const Pose& pose) {
  bool inside = false;
  Square square = Square::a1;
  for (const int step : {1, 8, -1, -8}) {
    for (int edge = 0; edge < 7; ++edge) {
      const Pose& from = squares[square];
      square = square + step;
      const Pose& to = squares[square];
      if ((from.reach > pose.reach) == (to.reach > pose.reach)) continue;
      const double along = (pose.reach - from.reach) / (to.reach - from.reach);
      if (pose.base < std::lerp(from.base, to.base, along)) inside = !inside;
    }
  }
  return inside;
}

class Checker {
 public:
  explicit Checker(const Draft& draft) : draft_(draft), values_(draft.values) {}

  std::vector<Problem> problems() {
    for (const Square square : draft_.doubled)
      note(Kind::doubled, spot(square), "it is given twice");
    if (const Bitboard missing = ~draft_.given; missing.any())
      problems_.push_back({Kind::missing, missing, "no angles for " + names_of(missing)});
    for (const Square square : draft_.given) check_grip(spot(square));
    check_plausibility();
    judges_places_ = problems_.empty();
    check_slots_and_bins();

    if (values_.claw_open == values_.claw_closed)
      note(Kind::other, {"claw"}, "it is open and closed at the same angle");
    return problems_;
  }

 private:
  struct NamedPose {
    std::string name;
    Pose pose;
    Bitboard square;
    int line = 0;
  };

  [[nodiscard]] NamedPose spot(Square square) const {
    return {chess::name_of(square), values_.squares[square], Bitboard(square),
            draft_.lines[square]};
  }

  void note(Kind kind, const NamedPose& at, const std::string& fault) {
    const std::string line = at.line > 0 ? fmt::format("line {}: ", at.line) : "";
    problems_.push_back({kind, at.square, line + at.name + ": " + fault});
  }

  bool check_range(const NamedPose& at) {
    const std::string fault = range_fault(values_, at.pose);
    if (!fault.empty()) note(Kind::out_of_range, at, fault);
    return fault.empty();
  }

  /// Every kind of piece must be gripped within the servo's range, and lifted from there.
  void check_grip(const NamedPose& at) {
    if (!check_range(at)) return;
    const auto [lowest, highest] =
        std::minmax_element(values_.grip_heights.values.begin(), values_.grip_heights.values.end());
    const auto height = [&](Degrees offset) {
      return fmt::format("its height angle {:g}{}", at.pose.height,
                         offset == 0 ? "" : fmt::format(", with a grip height of {:g},", offset));
    };
    if (at.pose.height + *highest >= values_.rest.height) {
      note(Kind::too_high, at,
           fmt::format("{} is not below the carrying height, {:g}", height(*highest),
                       values_.rest.height));
    } else if (at.pose.height + *lowest < 0) {
      note(Kind::out_of_range, at, height(*lowest) + " is below 0");
    }
  }

  void check_plausibility() {
    const Bitboard usable = usable_squares(draft_);
    for (const Outlier& outlier :
         find_outliers(values_.squares, usable, usable & draft_.taught())) {
      note(Kind::implausible, spot(outlier.square),
           fmt::format("its {} angle is {:g}, but the other squares suggest about {:.0f}",
                       outlier.joint.name, values_.squares[outlier.square].*outlier.joint.angle,
                       outlier.expected));
    }
  }

  void check_slots_and_bins() {
    std::vector<NamedPose> taken;
    for (const Square square : draft_.given) taken.push_back(spot(square));
    for (const chess::Color side : chess::colors) {
      for (std::size_t index = 0; index < values_.slots[side].size(); ++index) {
        const NamedPose slot{name_of(Slot{side, index}), values_.slots[side][index]};
        check_grip(slot);
        check_apart(slot, taken);
        taken.push_back(slot);
      }
    }
    for (const chess::Color side : chess::colors) {
      const NamedPose bin{chess::name_of(side) + " bin", values_.bins[side]};
      check_range(bin);
      check_apart(bin, taken);
    }
  }

  void check_apart(const NamedPose& at, const std::vector<NamedPose>& others) {
    constexpr Degrees least_apart = 1;
    for (const NamedPose& other : others) {
      if (std::hypot(at.pose.base - other.pose.base, at.pose.reach - other.pose.reach) <
          least_apart)
        return note(Kind::other, at, "it is in the same place as " + other.name);
    }
    if (judges_places_ && is_over_board(values_.squares, at.pose))
      note(Kind::other, at, "it is over the board");
  }

  const Draft& draft_;
  const Calibration& values_;
  std::vector<Problem> problems_;
  bool judges_places_ = false;  ///< The board's outline is known.
};

}  // namespace

std::vector<Problem> check(const Draft& draft) { return Checker(draft).problems(); }

Calibration checked(const Draft& draft) {
  constexpr std::size_t most_shown = 3;
  const std::vector<Problem> problems = check(draft);
  if (problems.empty()) return draft.values;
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
  if (calibration.unverified.empty()) return "";
  return fmt::format(
      "{} of the 64 squares are fitted and unverified, and may be most of a square out. "
      "'ajeeb-bridge calibrate' visits them.",
      calibration.unverified.count());
}

}  // namespace ajeeb::calibration
