#include "engine/search/meter.hpp"

#include <algorithm>
#include <limits>

namespace ajeeb::search {
namespace {

/// Well under a millisecond of search, and as a rule enough to finish the first iteration.
constexpr std::uint64_t nodes_between_checks = 1024;
constexpr Milliseconds heartbeat_period{1000};

std::uint64_t node_limit(const Task& task) {
  return task.limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max());
}

}  // namespace

Meter::Meter(const Task& task)
    : task_(task),
      budget_(plan_time(task.limits)),
      next_check_(std::min(nodes_between_checks, node_limit(task))),
      next_heartbeat_(heartbeat_period) {}

bool Meter::has_time_for_iteration() const {
  return !expired_ && !task_.control.stopped() && task_.control.time_charged() < budget_.soft;
}

Progress Meter::progress() const {
  Progress progress = progress_;
  progress.elapsed = std::chrono::duration_cast<Milliseconds>(Control::Clock::now() - started_);
  progress.table_fullness = task_.table.fullness();
  return progress;
}

void Meter::check() {
  next_check_ = std::min(progress_.nodes + nodes_between_checks, node_limit(task_));
  expired_ = expired_ || task_.control.stopped() || progress_.nodes >= node_limit(task_) ||
             task_.control.time_charged() >= budget_.hard;
  if (Control::Clock::now() - started_ >= next_heartbeat_) {
    const Progress now = progress();
    next_heartbeat_ = now.elapsed + heartbeat_period;
    task_.listener.on_heartbeat(now, root_move_, root_move_number_);
  }
}

}  // namespace ajeeb::search
