// The chances of a win, a draw and a loss that a score stands for, in Ajeeb's games against itself.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// The chance of a win is logistic((score - midpoint) / spread), and that of a loss is the same for
/// the opposite score. Both numbers follow the logarithm of the count of men on the board, since
/// the last exchanges matter most.
struct WdlModel {
  float midpoint_when_empty;
  float midpoint_when_full;
  float spread_when_empty;
  float spread_when_full;

  /// From 0 for the bare kings to 1 for all 32 men.
  static float fullness(int men) { return std::log2(static_cast<float>(std::max(men, 2)) / 2) / 4; }

  [[nodiscard]] float midpoint(int men) const {
    return std::lerp(midpoint_when_empty, midpoint_when_full, fullness(men));
  }
  [[nodiscard]] float spread(int men) const {
    return std::lerp(spread_when_empty, spread_when_full, fullness(men));
  }
  [[nodiscard]] float win_chance(Score score, int men) const {
    constexpr float widest = 40;
    return 1 / (1 + std::exp(std::clamp((midpoint(men) - static_cast<float>(score)) / spread(men),
                                        -widest, widest)));
  }

  /// Win, draw and loss, in thousandths that add up to 1000.
  [[nodiscard]] std::array<int, 3> per_mille(Score score, int men) const {
    const auto win = static_cast<int>(std::lround(1000 * win_chance(score, men)));
    const auto loss = static_cast<int>(std::lround(1000 * win_chance(-score, men)));
    return {win, 1000 - win - loss, loss};
  }
};

inline constexpr WdlModel fitted_wdl = {
#include "engine/eval/wdl.inc"
};

}  // namespace ajeeb::eval
