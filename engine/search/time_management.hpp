#pragma once

#include "engine/search/limits.hpp"

namespace ajeeb::search {

struct TimeBudget {
  Milliseconds soft = Milliseconds::max();  ///< Begin no new iteration after this.
  Milliseconds hard = Milliseconds::max();  ///< Break off the search at this.
};

[[nodiscard]] TimeBudget plan_time(const Limits& limits);

/// What time management knows about the best move after an iteration.
struct BestMoveStability {
  int stable_iterations = 0;  ///< How many iterations in a row have kept it.
  int percent_on_best = 50;   ///< Its share of all nodes.
  int score_lost = 0;         ///< How far its score fell in this iteration.
};

/// The factor by which to scale the soft limit, in percent.
[[nodiscard]] int percent_of_soft_limit(const BestMoveStability& stability);

}  // namespace ajeeb::search
