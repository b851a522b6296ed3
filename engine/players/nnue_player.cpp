#include "engine/players/nnue_player.hpp"

#include "engine/eval/endgame.hpp"
#include "engine/eval/material.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/players/human_level.hpp"

namespace ajeeb::search {
namespace {

/// Like ChessRules, but each thread evaluates by its own stack of accumulators.
struct NnueRules {
  using State = chess::Position;

  class ThreadEvaluator {
   public:
    ThreadEvaluator(const NnueRules& rules, const State& root)
        : accumulators_(rules.network, root, max_ply) {}

    void enter(const State& state, int ply) { accumulators_.enter(state, ply); }
    Score evaluate(const State& state, int ply) {
      return eval::with_endgame_rules(state, accumulators_.evaluate(ply));
    }

   private:
    eval::AccumulatorStack accumulators_;
  };

  static constexpr bool captures_are_certain = true;
  static constexpr bool plays_to_win = true;

  static const chess::Position& position(const State& state) { return state; }
  static chess::Key key(const State& state) { return state.key(); }
  static chess::Key salt() { return 0; }

  template <class Search>
  static MoveResult try_move(const State& state, chess::Move move, const Node& node,
                             Search search) {
    return {search(state.after(move), node)};
  }

  const eval::Network& network;
};

const eval::Network& network_for(const ChessSearchContext& context) {
  return *(context.options.network ? context.options.network : eval::Network::built_in());
}

}  // namespace

std::vector<Line> NnuePlayer::search(const ChessSearchContext& context) {
  const NnueRules rules{network_for(context)};
  const chess::Position& root = context.game.position();
  if (!context.options.limits_strength || context.limits.mate)
    return threads_.search(rules, root, context);

  // A level starts afresh, so that no earlier search can make it stronger or change its choice.
  ThreadPool fresh_threads;
  TranspositionTable fresh_table(1);
  const ChessSearchContext fresh{context.game,     context.limits, context.control,
                                 context.listener, fresh_table,    context.options};
  return search_as_person(fresh, fresh_threads.prepare(rules, root, fresh));
}

eval::Terms NnuePlayer::explain(const ChessSearchContext& context) {
  const chess::Position& position = context.game.position();
  const Score material = eval::material_balance(position);
  const Score output = eval::evaluate_fresh(network_for(context), position);
  const Score adjusted = eval::with_endgame_rules(position, output);
  return {{"material", material},
          {"the network, beyond material", eval::for_mover(position, output) - material},
          {"endings", eval::for_mover(position, adjusted - output)}};
}

}  // namespace ajeeb::search
