#pragma once

#include "engine/search/limits.hpp"

namespace ajeeb::search {

struct TimeBudget {
  Milliseconds soft = Milliseconds::max();  ///< Begin no new iteration after this.
  Milliseconds hard = Milliseconds::max();  ///< Break off the search at this.
};

[[nodiscard]] TimeBudget plan_time(const Limits& limits);

/// How sure a search is of its best move, after an iteration.
struct Confidence {
  int stable_iterations = 0;  ///< In a row, that have kept it.
  int percent_on_best = 50;   ///< Of all nodes. The rest went on refuting the other moves.
  int score_lost = 0;         ///< Since the iteration before.
};

/// What to make of the soft limit, in percent.
[[nodiscard]] int percent_of_soft_limit(const Confidence& confidence);

}  // namespace ajeeb::search
