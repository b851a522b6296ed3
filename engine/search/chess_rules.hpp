#pragma once

#include "engine/search/node.hpp"

namespace ajeeb::search {

/// Orthodox chess with an evaluator, as TreeSearch sees a game. HiddenRules has the same members.
template <eval::Evaluator Evaluator>
class ChessRules {
 public:
  using State = chess::Position;

  explicit ChessRules(Evaluator evaluator) : evaluator_(std::move(evaluator)) {}

  static const chess::Position& position(const State& state) { return state; }
  [[nodiscard]] Score evaluate(const State& state) const { return evaluator_.evaluate(state); }

  [[nodiscard]] chess::Key key(const State& state) const {
    if constexpr (requires { evaluator_.salt(); }) {
      return state.key() ^ evaluator_.salt();
    } else {
      return state.key();
    }
  }

  /// `search(next, node)` scores a move at `node` that leads to `next`.
  template <class Search>
  static Trial try_move(const State& state, chess::Move move, const Node& node, Search search) {
    return {search(state.after(move), node)};
  }

 private:
  Evaluator evaluator_;
};

}  // namespace ajeeb::search
