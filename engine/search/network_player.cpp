#include "engine/search/network_player.hpp"

#include "engine/eval/accumulator.hpp"
#include "engine/eval/endings.hpp"
#include "engine/eval/material.hpp"

namespace ajeeb::search {
namespace {

/// As ChessRules, but a state carries the network's hidden layer.
struct NetworkRules {
  struct State {
    State(const eval::Network& network, const chess::Position& root)
        : position(root), accumulator(network, root) {}
    State(const eval::Network& network, const State& before, chess::Move move)
        : position(before.position.after(move)),
          accumulator(network, before.accumulator, before.position, position) {}

    [[nodiscard]] State after_pass() const {
      State next = *this;
      next.position = position.after_pass();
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
    return eval::with_endings(state.position, state.accumulator.output(network, state.position));
  }

  template <class Search>
  [[nodiscard]] Trial try_move(const State& state, chess::Move move, const Node& node,
                               Search search) const {
    return {search(State(network, state, move), node)};
  }

  const eval::Network& network;
};

NetworkRules rules_for(const Task& task) {
  return {*(task.character.network ? task.character.network : eval::Network::built_in())};
}

}  // namespace

std::vector<Line> NetworkPlayer::search(const Task& task) {
  const NetworkRules rules = rules_for(task);
  return team_.search(rules, {rules.network, task.game.position()}, task);
}

eval::Terms NetworkPlayer::explain(const Task& task) {
  const NetworkRules rules = rules_for(task);
  const chess::Position& position = task.game.position();
  const NetworkRules::State state(rules.network, position);
  const Score material = eval::material_balance(position);
  const Score output = eval::for_mover(position, state.accumulator.output(rules.network, position));
  return {{"material", material},
          {"the network, beyond material", output - material},
          {"endings", eval::for_mover(position, rules.evaluate(state)) - output}};
}

}  // namespace ajeeb::search
