#pragma once

#include <memory>
#include <utility>

#include "engine/search/solo.hpp"
#include "engine/search/tree_search.hpp"

namespace ajeeb::search {

/// The threads of a search of chess, and what each remembers.
class Team {
 public:
  /// `root` is the task's position under `rules`.
  template <class Rules>
  std::vector<Line> search(const Rules& rules, const typename Rules::State& root,
                           const Task& task) {
    prepare(task, rules.salt());
    const Solo solo = [&](const Brief& brief, Tally& tally, std::size_t thread) {
      return search_alone(
          rules, root,
          {task.game, brief.limits, brief.control, brief.listener, task.table, task.character},
          tally, *memories_[thread]);
    };
    if (task.character.limits_strength && !task.limits.mate)
      return search_weakly(task.brief(), task.seed(), solo);

    Limits limits = task.limits;
    if (Rules::plays_to_win && limits.tablebases && !limits.mate)
      tablebases::narrow_root(task, limits);
    return search_together({limits, task.control, task.listener, task.table, task.character}, solo,
                           [this](std::size_t helper) { return equip(helper); });
  }

 private:
  void prepare(const Task& task, chess::Key salt) {
    // A proof of mate cannot rest on what a selective search has stored.
    if (task.limits.mate) task.table.clear();
    task.table.begin_search();
    if (std::exchange(salt_, salt) != salt) memories_.clear();
    memories_.resize(static_cast<std::size_t>(task.character.threads));
    equip(0);
  }

  /// Returns the bytes that it has allocated.
  std::size_t equip(std::size_t thread) {
    if (memories_[thread]) return 0;
    memories_[thread] = std::make_unique<Memory>();
    return sizeof(Memory);
  }

  template <class Rules>
  static std::vector<Line> search_alone(const Rules& rules, const typename Rules::State& root,
                                        const Task& task, Tally& tally, Memory& memory) {
    Meter meter(task.brief(), &tally);
    TreeSearch<Rules> tree(rules, root, task, meter, memory);
    const auto first_guess = [&](chess::Move move) {
      const auto at_a_glance = [&](const typename Rules::State& next, const Node&) {
        return -rules.evaluate(next);
      };
      return rules.try_move(root, move, {-infinite_score, infinite_score, 0, 0}, at_a_glance).score;
    };
    return deepen(task.brief(), task.root_moves(), meter, first_guess,
                  [&](const RootMove& move) { return tree.search_root_move(move); });
  }

  std::vector<std::unique_ptr<Memory>> memories_;
  chess::Key salt_ = 0;
};

}  // namespace ajeeb::search
