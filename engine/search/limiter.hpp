#pragma once

#include <atomic>

#include "engine/search/context.hpp"
#include "engine/search/time_management.hpp"

namespace ajeeb::search {

/// The counts that all threads of one search add to.
struct SharedCounters {
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<std::uint64_t> tablebase_hits = 0;
};

/// Counts one thread's nodes, and tells it when a limit on time or nodes, or a stop, ends the
/// search.
class SearchLimiter {
 public:
  explicit SearchLimiter(const SearchContext& context, SharedCounters* shared = nullptr);

  void count_node(int ply) { count_nodes(1, ply); }
  void count_nodes(std::uint64_t nodes, int deepest_ply) {
    selective_depth_ = std::max(selective_depth_, deepest_ply);
    own_nodes_ += nodes;
    if (own_nodes_ >= next_check_) check();
  }
  void count_tablebase_hit() { counters_.tablebase_hits.fetch_add(1, std::memory_order_relaxed); }

  void begin_iteration(int depth) { depth_ = depth; }
  void begin_root_move(chess::Move move, std::size_t number) {
    root_move_ = move;
    root_move_number_ = number;
  }

  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::uint64_t own_nodes() const { return own_nodes_; }
  [[nodiscard]] Milliseconds elapsed() const {
    return std::chrono::duration_cast<Milliseconds>(Control::Clock::now() - started_);
  }
  /// Once true, scores mean nothing and the search must unwind.
  [[nodiscard]] bool expired() const { return expired_; }
  [[nodiscard]] bool has_time_for_iteration(const BestMoveStability& stability = {}) const;
  [[nodiscard]] Progress progress() const;

 private:
  void check();

  const SearchContext context_;
  const TimeBudget budget_;
  const Control::Clock::time_point started_ = Control::Clock::now();
  SharedCounters unshared_;
  SharedCounters& counters_;
  std::uint64_t own_nodes_ = 0;
  std::uint64_t flushed_nodes_ = 0;
  std::uint64_t next_check_;
  Milliseconds next_currmove_;
  int depth_ = 0;
  int selective_depth_ = 0;
  chess::Move root_move_ = chess::Move::none();
  std::size_t root_move_number_ = 0;
  bool expired_ = false;
};

}  // namespace ajeeb::search
