#include "engine/search/limiter.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ajeeb::search {
namespace {

/// This takes well under a millisecond, and is usually enough to finish the first iteration.
constexpr std::uint64_t nodes_between_checks = 1024;
constexpr Milliseconds currmove_period{1000};

std::uint64_t node_limit(const SearchContext& context) {
  return context.limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max());
}

}  // namespace

SearchLimiter::SearchLimiter(const SearchContext& context, SharedCounters* shared)
    : context_(context),
      budget_(plan_time(context.limits)),
      counters_(shared != nullptr ? *shared : unshared_),
      next_check_(std::min(nodes_between_checks, node_limit(context))),
      next_currmove_(currmove_period) {}

bool SearchLimiter::has_time_for_iteration(const BestMoveStability& stability) const {
  if (expired_ || context_.control.stopped() ||
      own_nodes_ >= context_.limits.soft_nodes.value_or(own_nodes_ + 1))
    return false;
  return !context_.limits.clock ||
         context_.control.time_charged() <
             std::min(budget_.soft * percent_of_soft_limit(stability) / 100, budget_.hard);
}

Progress SearchLimiter::progress() const {
  // A tiny search reports an empty TT, because sampling it would take longer than the search.
  return {depth_,
          selective_depth_,
          counters_.nodes + own_nodes_ - flushed_nodes_,
          elapsed(),
          own_nodes_ < nodes_between_checks ? 0 : context_.table.hashfull(),
          counters_.tablebase_hits};
}

void SearchLimiter::check() {
  const std::uint64_t nodes = counters_.nodes +=
      own_nodes_ - std::exchange(flushed_nodes_, own_nodes_);
  const std::uint64_t nodes_left = node_limit(context_) - std::min(nodes, node_limit(context_));
  next_check_ = own_nodes_ + std::min(nodes_between_checks, nodes_left);
  expired_ = expired_ || context_.control.stopped() || nodes_left == 0 ||
             context_.control.time_charged() >= budget_.hard;

  if (elapsed() >= next_currmove_) {
    const Progress now = progress();
    next_currmove_ = now.elapsed + currmove_period;
    context_.listener.on_current_move(now, root_move_, root_move_number_);
  }
}

}  // namespace ajeeb::search
