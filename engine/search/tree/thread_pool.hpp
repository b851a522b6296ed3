#pragma once

#include <memory>
#include <utility>

#include "engine/eval/kbnk.hpp"
#include "engine/search/lazy_smp.hpp"
#include "engine/search/tree/root_search.hpp"

namespace ajeeb::search {

/// Runs the search on one thread or several, and keeps each thread's histories between searches.
class ThreadPool {
 public:
  /// Searches on every thread. `root` is the context's position as a state of `rules`.
  template <class Rules>
  std::vector<Line> search(const Rules& rules, const typename Rules::State& root,
                           const ChessSearchContext& context) {
    const ThreadSearch search_thread = prepare(rules, root, context);
    const auto search_with = [&](const Limits& limits, const Listener& listener) {
      return search_lazy_smp({limits, context.control, listener, context.table, context.options},
                             search_thread,
                             [this](std::size_t helper) { return allocate(helper); });
    };
    const auto known = Rules::plays_to_win && !context.limits.mate
                           ? tablebases::RootResults::probe(context)
                           : std::nullopt;
    if (!known)
      return search_with(Rules::plays_to_win ? with_solved_ending(context) : context.limits,
                         context.listener);

    const Listener rescoring{.on_lines =
                                 [&](const Progress& progress, const std::vector<Line>& lines) {
                                   context.listener.on_lines(progress, known->rescore(lines));
                                 },
                             .on_current_move = context.listener.on_current_move,
                             .on_message = context.listener.on_message};
    return known->rescore(search_with(known->restrict(context.limits), rescoring));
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
  /// Narrows the root moves to the quickest mates, in an ending that the engine has solved.
  static Limits with_solved_ending(const ChessSearchContext& context) {
    Limits limits = context.limits;
    if (limits.lines > 1 || !eval::has_kbnk(context.game.position())) return limits;
    const Milliseconds allowed = plan_time(limits).hard / 3;
    const auto quickest = eval::quickest_kbnk_mates(
        context.game.position(), context.root_moves(),
        [&] { return !context.control.stopped() && context.control.time_charged() < allowed; });
    if (!quickest.empty()) limits.root_moves = quickest;
    return limits;
  }

  /// Allocates a thread's histories if it has none, and returns how many bytes that took.
  std::size_t allocate(std::size_t thread) {
    if (histories_[thread]) return 0;
    histories_[thread] = std::make_unique<ThreadHistories>();
    return std::max(sizeof(ThreadHistories), system::huge_page_bytes);
  }

  template <class Rules>
  static std::vector<Line> search_on_thread(const Rules& rules, const typename Rules::State& root,
                                            const ChessSearchContext& context,
                                            SharedCounters& counters, ThreadHistories& histories) {
    tunables::use(context.options.tunables);
    SearchLimiter limiter(context.common(), &counters);
    RootSearch<Rules> search(rules, root, context, limiter, histories);
    return deepen(
        context.common(), context.root_moves(), limiter,
        [&](chess::Move move) { return search.first_guess(move); },
        [&](const RootMove& move) { return search.search(move); });
  }

  std::vector<std::unique_ptr<ThreadHistories>> histories_;
  chess::Key salt_ = 0;
};

}  // namespace ajeeb::search
