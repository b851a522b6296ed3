#pragma once

#include "engine/search/deepening.hpp"
#include "engine/search/tree_search.hpp"

namespace ajeeb::search {

/// The alpha-beta searcher, for any evaluator.
template <eval::Evaluator Evaluator>
class AlphaBeta final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override {
    // A proof of mate cannot rest on what a selective search has stored.
    if (task.limits.mate) task.table.clear();
    task.table.begin_search();

    const chess::Position& root = task.game.position();
    Meter meter(task);
    TreeSearch<Evaluator> tree(evaluator_, task, meter);
    return deepen(
        task, meter, [&](chess::Move move) { return -evaluate(root.after(move)); },
        [&](chess::Move move, Score alpha, int depth) {
          return tree.search_root_move(root, move, alpha, depth);
        });
  }

  [[nodiscard]] Score evaluate(const chess::Position& position) const override {
    return evaluator_.evaluate(position);
  }

 private:
  Evaluator evaluator_;
};

}  // namespace ajeeb::search
