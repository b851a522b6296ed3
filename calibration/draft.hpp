#pragma once

#include <set>
#include <variant>

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// What is taught besides the squares.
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

/// One thing to teach.
using TeachStep = std::variant<Part, chess::Square, Slot>;

/// A calibration that may be incomplete or wrong. No game is played by one until it is checked.
struct Draft {
  Calibration values;
  chess::Bitboard given;  ///< The squares that have angles.
  std::set<Part> taught_parts;

  // Of the file that it was read from.
  chess::BySquare<int> lines{};
  chess::Bitboard doubled;

  [[nodiscard]] chess::Bitboard taught() const { return given & ~values.unverified; }
};

}  // namespace ajeeb::calibration
