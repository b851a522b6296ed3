#pragma once

#include "engine/search/searcher.hpp"
#include "engine/search/time_budget.hpp"

namespace ajeeb::search {

/// Counts a search's work, and tells it when to end.
class Meter {
 public:
  explicit Meter(const Task& task);

  void count_node(int ply) { count_nodes(1, ply); }
  void count_nodes(std::uint64_t nodes, int deepest_ply) {
    progress_.selective_depth = std::max(progress_.selective_depth, deepest_ply);
    progress_.nodes += nodes;
    if (progress_.nodes >= next_check_) check();
  }
  void begin_iteration(int depth) { progress_.depth = depth; }
  void begin_root_move(chess::Move move, std::size_t number) {
    root_move_ = move;
    root_move_number_ = number;
  }

  /// Once true, scores mean nothing and the search must unwind.
  [[nodiscard]] bool expired() const { return expired_; }
  [[nodiscard]] bool has_time_for_iteration() const;
  [[nodiscard]] Progress progress() const;

 private:
  void check();

  const Task& task_;
  const TimeBudget budget_;
  const Control::Clock::time_point started_ = Control::Clock::now();
  Progress progress_;
  std::uint64_t next_check_;
  Milliseconds next_heartbeat_;
  chess::Move root_move_ = chess::Move::none();
  std::size_t root_move_number_ = 0;
  bool expired_ = false;
};

}  // namespace ajeeb::search
