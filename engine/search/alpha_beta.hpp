#pragma once

#include "engine/search/chess_rules.hpp"
#include "engine/search/team.hpp"

namespace ajeeb::search {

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
    return team_.search(ChessRules(this->evaluator_for(task)), task.game.position(), task);
  }

 private:
  Team team_;
};

}  // namespace ajeeb::search
