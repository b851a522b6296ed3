#include "engine/search/time_management.hpp"

#include <algorithm>

#include "engine/search/tunables.hpp"

namespace ajeeb::search {
namespace {

constexpr int most_percent_of_clock = 35;
constexpr int most_percent_before_control = 75;

Milliseconds less_overhead(Milliseconds time, const Limits& limits) {
  return std::max(time - limits.overhead, Milliseconds::zero());
}

}  // namespace

TimeBudget plan_time(const Limits& limits) {
  using namespace tunables;
  TimeBudget budget;
  if (limits.clock) {
    const Milliseconds usable = less_overhead(limits.clock->remaining, limits);
    const int moves =
        std::clamp(limits.clock->moves_to_go.value_or(assumed_moves_to_go), 1, assumed_moves_to_go);
    const Milliseconds share = usable / moves + limits.clock->increment * 3 / 4;
    // The increment arrives only after the move, so it never lifts this ceiling.
    const Milliseconds ceiling =
        usable * (moves == 1 ? most_percent_before_control : most_percent_of_clock) / 100;
    budget.hard = std::min(share * hard_percent_of_share / 100, ceiling);
    budget.soft = std::min(share * soft_percent_of_share / 100, budget.hard);
  }
  if (limits.move_time) {
    // A short fixed time is still meant for thinking, so the overhead takes at most half of it.
    budget.hard = std::min(
        budget.hard, std::max(less_overhead(*limits.move_time, limits), *limits.move_time / 2));
  }
  return budget;
}

int percent_of_soft_limit(const BestMoveStability& stability) {
  const int for_stability = 135 - 10 * std::min(stability.stable_iterations, 5);
  const int for_rivals = 210 - 3 * stability.percent_on_best / 2;
  const int for_trouble = 100 + std::clamp(stability.score_lost, -10, 40);
  return for_stability * for_rivals * for_trouble / 10'000;
}

}  // namespace ajeeb::search
