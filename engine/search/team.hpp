#pragma once

#include <memory>
#include <thread>
#include <utility>

#include "engine/search/handicap.hpp"
#include "engine/search/tree_search.hpp"

namespace ajeeb::search {

/// The threads of a search, and what each remembers. They all search the same root (lazy SMP): the
/// helpers give the first nothing but what they leave in the table.
class Team {
 public:
  /// `root` is the task's position under `rules`.
  template <class Rules>
  std::vector<Line> search(const Rules& rules, const typename Rules::State& root,
                           const Task& task) {
    prepare(task, rules.salt());
    return task.character.limits_strength && !task.limits.mate ? search_weakly(rules, root, task)
                                                               : search_together(rules, root, task);
  }

 private:
  template <class Rules>
  std::vector<Line> search_together(const Rules& rules, const typename Rules::State& root,
                                    const Task& task) {
    Limits limits = task.limits;
    if (Rules::plays_to_win && limits.tablebases && !limits.mate)
      tablebases::narrow_root(task, limits);

    Tally tally;
    Control dismissal;
    const Limits helper_limits{
        .mate = limits.mate, .root_moves = limits.root_moves, .tablebases = limits.tablebases};
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < memories_.size(); ++i) {
      helpers.emplace_back([&, i] {
        search_alone(rules, root,
                     {task.game, helper_limits, dismissal, {}, task.table, task.character}, tally,
                     *memories_[i]);
      });
    }
    std::vector<Line> lines = search_alone(
        rules, root, {task.game, limits, task.control, task.listener, task.table, task.character},
        tally, *memories_[0]);
    dismissal.stop();
    return lines;
  }

  template <class Rules>
  std::vector<Line> search_weakly(const Rules& rules, const typename Rules::State& root,
                                  const Task& task) {
    const Handicap handicap(task.character.elo);
    Progress progress;
    Listener listener;
    listener.on_lines = [&](const Progress& latest, const auto& /*lines*/) { progress = latest; };
    Tally tally;
    std::vector<Line> lines = search_alone(rules, root,
                                           {task.game, handicap.restrict(task.limits), task.control,
                                            listener, task.table, task.character},
                                           tally, *memories_[0]);
    handicap.choose(lines, task.seed());
    lines.resize(std::min(lines.size(), task.limits.lines));
    task.listener.on_lines(progress, lines);
    return lines;
  }

  void prepare(const Task& task, chess::Key salt) {
    // A proof of mate cannot rest on what a selective search has stored.
    if (task.limits.mate) task.table.clear();
    task.table.begin_search();
    if (std::exchange(salt_, salt) != salt) memories_.clear();
    memories_.resize(static_cast<std::size_t>(task.character.threads));
    for (std::unique_ptr<Memory>& memory : memories_) {
      if (!memory) memory = std::make_unique<Memory>();
    }
  }

  template <class Rules>
  static std::vector<Line> search_alone(const Rules& rules, const typename Rules::State& root,
                                        const Task& task, Tally& tally, Memory& memory) {
    Meter meter(task, &tally);
    TreeSearch<Rules> tree(rules, root, task, meter, memory);
    const auto first_guess = [&](chess::Move move) {
      const auto at_a_glance = [&](const typename Rules::State& next, const Node&) {
        return -rules.evaluate(next);
      };
      return rules.try_move(root, move, {-infinite_score, infinite_score, 0, 0}, at_a_glance).score;
    };
    return deepen(task, meter, first_guess,
                  [&](const RootMove& move) { return tree.search_root_move(move); });
  }

  std::vector<std::unique_ptr<Memory>> memories_;
  chess::Key salt_ = 0;
};

}  // namespace ajeeb::search
