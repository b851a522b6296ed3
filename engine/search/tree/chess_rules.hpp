#pragma once

#include "engine/search/tree/node.hpp"

namespace ajeeb::search {

/// The `ThreadEvaluator` of rules that score each position by itself. The search tells it of each
/// node that it enters, which an incremental evaluation needs.
template <class Rules>
struct StatelessEvaluator {
  StatelessEvaluator(const Rules& of_rules, const typename Rules::State& /*root*/)
      : rules(of_rules) {}

  void enter(const typename Rules::State& /*state*/, int /*ply*/) {}
  [[nodiscard]] Score evaluate(const typename Rules::State& state, int /*ply*/) const {
    return rules.evaluate(state);
  }

  const Rules& rules;
};

/// Adapts orthodox chess and an evaluator to TreeSearch. Every `Rules` type has these members.
template <eval::Evaluator Evaluator>
class ChessRules {
 public:
  using State = chess::Position;
  using ThreadEvaluator = StatelessEvaluator<ChessRules>;

  static constexpr bool captures_are_certain = true;
  /// Whether the search may overrule the evaluator by correction history and tablebases. If not,
  /// the opponent plays strictly by its evaluation.
  static constexpr bool plays_to_win = requires { requires Evaluator::plays_to_win; };

  explicit ChessRules(Evaluator evaluator) : evaluator_(std::move(evaluator)) {}

  static const chess::Position& position(const State& state) { return state; }
  [[nodiscard]] Score evaluate(const State& state) const { return evaluator_.evaluate(state); }

  [[nodiscard]] chess::Key key(const State& state) const { return state.key() ^ salt(); }

  /// This is mixed into TT keys. It differs between searches whose scores cannot be compared.
  [[nodiscard]] chess::Key salt() const {
    if constexpr (requires { evaluator_.salt(); }) {
      return evaluator_.salt();
    } else {
      return 0;
    }
  }

  /// `search(next, node)` scores a move at `node` that leads to `next`.
  template <class Search>
  static MoveResult try_move(const State& state, chess::Move move, const Node& node,
                             Search search) {
    return {search(state.after(move), node)};
  }

 private:
  Evaluator evaluator_;
};

}  // namespace ajeeb::search
