#pragma once

#include "engine/search/chess_rules.hpp"
#include "engine/search/deepening.hpp"
#include "engine/search/tree_search.hpp"

namespace ajeeb::search {

/// Deepens a TreeSearch from `root`, which is the task's position under `rules`.
template <class Rules>
std::vector<Line> search_tree(const Rules& rules, const typename Rules::State& root,
                              const Task& task) {
  // A proof of mate cannot rest on what a selective search has stored.
  if (task.limits.mate) task.table.clear();
  task.table.begin_search();

  Meter meter(task);
  TreeSearch<Rules> tree(rules, task, meter);
  const auto first_guess = [&](chess::Move move) {
    const auto at_a_glance = [&](const typename Rules::State& next, const Node&) {
      return -rules.evaluate(next);
    };
    return rules.try_move(root, move, {-infinite_score, infinite_score, 0, 0}, at_a_glance).score;
  };
  return deepen(task, meter, first_guess, [&](chess::Move move, Score alpha, int depth) {
    return tree.search_root_move(root, move, alpha, depth);
  });
}

/// A searcher whose leaves are scored by `Evaluator`.
template <eval::Evaluator Evaluator>
class Evaluating : public Searcher {
 public:
  eval::Terms explain(const Task& task) override {
    return evaluator_for(task).explain(task.game.position());
  }

 protected:
  static Evaluator evaluator_for(const Task& task) {
    return eval::make_evaluator<Evaluator>(task.game.position(), task.character.temperament);
  }
};

/// The full search of chess, for any evaluator.
template <eval::Evaluator Evaluator>
class AlphaBeta final : public Evaluating<Evaluator> {
 public:
  std::vector<Line> search(const Task& task) override {
    return search_tree(ChessRules(this->evaluator_for(task)), task.game.position(), task);
  }
};

}  // namespace ajeeb::search
