#pragma once

// The values of hidden-value chess, and how they are dealt. See docs/reference/hidden-values.md.

#include <vector>

#include "engine/chess/position.hpp"
#include "engine/chess/rng.hpp"

namespace ajeeb::hidden {

using chess::Bitboard;
using chess::Color;
using chess::Move;
using chess::Square;

using Value = std::uint8_t;
inline constexpr Value least_value = 3;
inline constexpr Value greatest_value = 10;
inline constexpr Value promoted_value = 8;

/// A man, known by the square where it began the game.
using Man = Square;
/// Stands for any man that has been promoted since.
inline constexpr Man promoted_man = Square::none;

/// 0 where there is no man, or its value is not known.
using Values = chess::BySquare<Value>;

[[nodiscard]] inline Value value_of(const Values& values, Man man) {
  return man == promoted_man ? promoted_value : values[man];
}

/// Men of one side and kind, and the values that they are dealt from.
struct ValueGroup {
  chess::Piece piece = chess::Piece::none;
  std::vector<Man> men;
  std::vector<Value> pool;  ///< Sorted, and with at least one for each man.
};

[[nodiscard]] std::vector<ValueGroup> groups_of(const chess::Position& start, Color side);

/// Deals values to both sides.
[[nodiscard]] Values deal(const chess::Position& start, chess::Rng& rng);

/// Reads "a7=3 b7=8 ...". Throws InputError unless each side that is named has all its men named,
/// with values that could have been dealt.
[[nodiscard]] Values parse_values(std::string_view list, const chess::Position& start);
/// The squares that have a value.
[[nodiscard]] Bitboard valued(const Values& values);
/// `values` with those of other squares forgotten.
[[nodiscard]] Values restricted(const Values& values, Bitboard squares);
[[nodiscard]] std::string to_text(const Values& values);

}  // namespace ajeeb::hidden
