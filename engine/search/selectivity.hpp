#pragma once

// The numbers that decide what the search looks at less deeply.

#include <bit>

namespace ajeeb::search::selectivity {

inline constexpr int null_move_min_depth = 3;

constexpr int null_move_reduction(int depth) { return 2 + depth / 4; }

inline constexpr int late_move_min_depth = 3;
inline constexpr int moves_before_late = 3;

/// Grows with the logarithms of both. Integers, so that every platform searches the same tree.
constexpr int late_move_reduction(int depth, int moves_tried) {
  const auto log2 = [](int n) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(n))) - 1;
  };
  return 1 + log2(depth) * log2(moves_tried) / 5;
}

}  // namespace ajeeb::search::selectivity
