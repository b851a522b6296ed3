#pragma once

#include "engine/players/skill_level.hpp"
#include "engine/search/tree/chess_rules.hpp"
#include "engine/search/tree/thread_pool.hpp"

namespace ajeeb::search {

/// Runs the alpha-beta search at the strength that the options ask for. A search for mate always
/// has full strength.
template <class Rules>
std::vector<Line> search_chess(ThreadPool& threads, const Rules& rules,
                               const typename Rules::State& root,
                               const ChessSearchContext& context) {
  if (!context.options.limits_strength || context.limits.mate)
    return threads.search(rules, root, context);
  return search_at_skill_level(context.common(), context.seed(),
                               threads.prepare(rules, root, context));
}

/// A searcher whose leaves are scored by `Evaluator`.
template <eval::Evaluator Evaluator>
class EvaluatorSearcher : public Searcher {
 public:
  eval::Terms explain(const ChessSearchContext& context) override {
    return evaluator_for(context).explain(context.game.position());
  }

 protected:
  static Evaluator evaluator_for(const ChessSearchContext& context) {
    return eval::make_evaluator<Evaluator>(context.game.position(), context.options.eval_options);
  }
};

/// Plays chess by the full alpha-beta search, with any evaluator.
template <eval::Evaluator Evaluator>
class AlphaBeta final : public EvaluatorSearcher<Evaluator> {
 public:
  std::vector<Line> search(const ChessSearchContext& context) override {
    return search_chess(threads_, ChessRules(this->evaluator_for(context)), context.game.position(),
                        context);
  }

 private:
  ThreadPool threads_;
};

}  // namespace ajeeb::search
