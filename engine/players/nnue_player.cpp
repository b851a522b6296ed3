#include "engine/players/nnue_player.hpp"

#include "engine/eval/endgame.hpp"
#include "engine/eval/material.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/players/alpha_beta.hpp"

namespace ajeeb::search {
namespace {

/// Like ChessRules, but each state carries an NNUE accumulator.
struct NnueRules {
  struct State {
    State(const eval::Network& network, const chess::Position& root)
        : position(root), accumulator(network, root) {}
    State(const eval::Network& network, const State& before, chess::Move move)
        : position(before.position.after(move)),
          accumulator(network, before.accumulator, before.position, position) {}

    [[nodiscard]] State after_null_move() const {
      State next = *this;
      next.position = position.after_null_move();
      return next;
    }

    chess::Position position;
    eval::Accumulator accumulator;
  };

  static constexpr bool captures_are_certain = true;
  static constexpr bool plays_to_win = true;

  static const chess::Position& position(const State& state) { return state.position; }
  static chess::Key key(const State& state) { return state.position.key(); }
  static chess::Key salt() { return 0; }

  [[nodiscard]] Score evaluate(const State& state) const {
    return eval::with_endgame_rules(state.position,
                                    state.accumulator.output(network, state.position));
  }

  template <class Search>
  [[nodiscard]] MoveResult try_move(const State& state, chess::Move move, const Node& node,
                                    Search search) const {
    return {search(State(network, state, move), node)};
  }

  const eval::Network& network;
};

NnueRules rules_for(const ChessSearchContext& context) {
  return {*(context.options.network ? context.options.network : eval::Network::built_in())};
}

}  // namespace

std::vector<Line> NnuePlayer::search(const ChessSearchContext& context) {
  const NnueRules rules = rules_for(context);
  return search_chess(threads_, rules, {rules.network, context.game.position()}, context);
}

eval::Terms NnuePlayer::explain(const ChessSearchContext& context) {
  const NnueRules rules = rules_for(context);
  const chess::Position& position = context.game.position();
  const NnueRules::State state(rules.network, position);
  const Score material = eval::material_balance(position);
  const Score output = eval::for_mover(position, state.accumulator.output(rules.network, position));
  return {{"material", material},
          {"the network, beyond material", output - material},
          {"endings", eval::for_mover(position, rules.evaluate(state)) - output}};
}

}  // namespace ajeeb::search
