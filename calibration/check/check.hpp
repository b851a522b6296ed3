#pragma once

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// A reason why no game may be played by a draft.
struct Problem {
  enum class Kind : std::uint8_t { missing, doubled, out_of_range, too_high, implausible, other };

  Kind kind;
  chess::Bitboard squares;
  std::string text;               ///< It names the place, and its line if that is known.
  std::optional<TeachStep> step;  ///< What is to be taught again, if that is no square.
};

[[nodiscard]] std::vector<Problem> check(const Draft& draft);

/// A bin that was never taught is left out if it cannot be used. Throws InputError with the first
/// findings.
[[nodiscard]] Calibration checked(const Draft& draft);

/// The squares whose angles are given, and within their servos' ranges.
[[nodiscard]] chess::Bitboard usable_squares(const Draft& draft);

/// A sentence on the squares that nobody has looked at; empty if there are none.
[[nodiscard]] std::string caution_about(const Calibration& calibration);

}  // namespace ajeeb::calibration
