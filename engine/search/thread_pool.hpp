#pragma once

#include <memory>
#include <utility>

#include "engine/search/lazy_smp.hpp"
#include "engine/search/tree_search.hpp"

namespace ajeeb::search {

/// Runs TreeSearch on one thread or several, and keeps each thread's histories between searches.
class ThreadPool {
 public:
  /// Searches on every thread. `root` is the context's position as a state of `rules`.
  template <class Rules>
  std::vector<Line> search(const Rules& rules, const typename Rules::State& root,
                           const ChessSearchContext& context) {
    const ThreadSearch search_thread = prepare(rules, root, context);
    Limits limits = context.limits;
    if (Rules::plays_to_win && limits.tablebases && !limits.mate)
      tablebases::filter_root_moves(context, limits);
    return search_lazy_smp(
        {limits, context.control, context.listener, context.table, context.options}, search_thread,
        [this](std::size_t helper) { return allocate(helper); });
  }

  /// Prepares the TT and the histories for a new search, and returns the search that one thread
  /// runs. The result refers to all three arguments.
  template <class Rules>
  ThreadSearch prepare(const Rules& rules, const typename Rules::State& root,
                       const ChessSearchContext& context) {
    // A proof of mate cannot rest on what a selective search has stored.
    if (context.limits.mate) context.table.clear();
    context.table.begin_search();
    if (std::exchange(salt_, rules.salt()) != rules.salt()) histories_.clear();
    histories_.resize(static_cast<std::size_t>(context.options.threads));
    allocate(0);
    return [this, &rules, &root, &context](const SearchContext& own, SharedCounters& counters,
                                           std::size_t thread) {
      return search_on_thread(
          rules, root,
          {context.game, own.limits, own.control, own.listener, context.table, context.options},
          counters, *histories_[thread]);
    };
  }

 private:
  /// Allocates a thread's histories if it has none, and returns how many bytes that took.
  std::size_t allocate(std::size_t thread) {
    if (histories_[thread]) return 0;
    histories_[thread] = std::make_unique<ThreadHistories>();
    return sizeof(ThreadHistories);
  }

  template <class Rules>
  static std::vector<Line> search_on_thread(const Rules& rules, const typename Rules::State& root,
                                            const ChessSearchContext& context,
                                            SharedCounters& counters, ThreadHistories& histories) {
    SearchLimiter limiter(context.common(), &counters);
    TreeSearch<Rules> tree(rules, root, context, limiter, histories);
    const auto first_guess = [&](chess::Move move) {
      const auto static_score = [&](const typename Rules::State& next, const Node&) {
        return -rules.evaluate(next);
      };
      return rules.try_move(root, move, {-infinite_score, infinite_score, 0, 0}, static_score)
          .score;
    };
    return deepen(context.common(), context.root_moves(), limiter, first_guess,
                  [&](const RootMove& move) { return tree.search_root_move(move); });
  }

  std::vector<std::unique_ptr<ThreadHistories>> histories_;
  chess::Key salt_ = 0;
};

}  // namespace ajeeb::search
