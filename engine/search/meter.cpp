#include "engine/search/meter.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ajeeb::search {
namespace {

/// Well under a millisecond of search, and as a rule enough to finish the first iteration.
constexpr std::uint64_t nodes_between_checks = 1024;
constexpr Milliseconds heartbeat_period{1000};

std::uint64_t node_limit(const Brief& brief) {
  return brief.limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max());
}

}  // namespace

Meter::Meter(const Brief& brief, Tally* shared)
    : brief_(brief),
      budget_(plan_time(brief.limits)),
      tally_(shared != nullptr ? *shared : unshared_),
      next_check_(std::min(nodes_between_checks, node_limit(brief))),
      next_heartbeat_(heartbeat_period) {}

bool Meter::has_time_for_iteration(const Confidence& confidence) const {
  if (expired_ || brief_.control.stopped() ||
      own_nodes_ >= brief_.limits.soft_nodes.value_or(own_nodes_ + 1))
    return false;
  return !brief_.limits.clock ||
         brief_.control.time_charged() <
             std::min(budget_.soft * percent_of_soft_limit(confidence) / 100, budget_.hard);
}

Progress Meter::progress() const {
  // Counting the table would take longer than a tiny search, which leaves it as good as empty.
  return {depth_,
          selective_depth_,
          tally_.nodes + own_nodes_ - tallied_nodes_,
          std::chrono::duration_cast<Milliseconds>(Control::Clock::now() - started_),
          own_nodes_ < nodes_between_checks ? 0 : brief_.table.fullness(),
          tally_.tablebase_hits};
}

void Meter::check() {
  const std::uint64_t nodes = tally_.nodes +=
      own_nodes_ - std::exchange(tallied_nodes_, own_nodes_);
  const std::uint64_t nodes_left = node_limit(brief_) - std::min(nodes, node_limit(brief_));
  next_check_ = own_nodes_ + std::min(nodes_between_checks, nodes_left);
  expired_ = expired_ || brief_.control.stopped() || nodes_left == 0 ||
             brief_.control.time_charged() >= budget_.hard;

  if (Control::Clock::now() - started_ >= next_heartbeat_) {
    const Progress now = progress();
    next_heartbeat_ = now.elapsed + heartbeat_period;
    brief_.listener.on_heartbeat(now, root_move_, root_move_number_);
  }
}

}  // namespace ajeeb::search
