#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// The things that a lesson teaches besides the squares and single slots.
enum class Part : std::uint8_t {
  rest,
  open_claw,
  closed_claw,
  white_bin,
  black_bin,
  white_slots,
  black_slots,
  spare_queens
};
inline constexpr std::array<std::string_view, 8> part_names = {
    "rest",      "open claw",   "closed claw", "white bin",
    "black bin", "white slots", "black slots", "spare queens"};

constexpr Part bin_part(chess::Color side) {
  return side == chess::Color::white ? Part::white_bin : Part::black_bin;
}
constexpr Part slots_part(chess::Color side) {
  return side == chess::Color::white ? Part::white_slots : Part::black_slots;
}
/// Whether the robot has that part to teach.
[[nodiscard]] bool has_part(const Calibration& calibration, Part part);

/// One thing to teach.
using TeachStep = std::variant<Part, chess::Square, Slot>;
/// "e4", "rest" or "white slot 3".
[[nodiscard]] std::string name_of(const TeachStep& teach_step);

/// A calibration that may be incomplete or wrong. A robot plays with it only once it is checked.
struct Draft {
  Calibration values;
  chess::Bitboard given;  ///< The squares that have a pose, whether taught or fitted.
  std::set<Part> taught_parts;

  // If it was read from a file: the line of each square, and the squares that were given twice.
  chess::BySquare<int> lines{};
  chess::Bitboard doubled;

  [[nodiscard]] chess::Bitboard taught() const { return given & ~values.unverified; }
  /// The given squares whose poses are within the joints' ranges.
  [[nodiscard]] chess::Bitboard usable() const;
};

/// A reason why a robot cannot play with a draft.
struct Problem {
  enum class Kind : std::uint8_t { missing, doubled, out_of_range, too_high, implausible, other };

  Kind kind;
  chess::Bitboard squares;
  std::string text;               ///< It names the place, and its line if that is known.
  std::optional<TeachStep> step;  ///< What must be taught again, if that is not a square.
};

}  // namespace ajeeb::calibration
