#pragma once

#include "engine/search/correction.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/node.hpp"
#include "engine/search/path.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/selectivity.hpp"
#include "engine/search/variations.hpp"

namespace ajeeb::search {

/// What one thread has learnt, and keeps from move to move.
struct Memory {
  History history;
  Correction correction;
};

/// One thread's way through the tree: the state and the steps that the main search and quiescence
/// share. `Rules` has the members of ChessRules.
template <class Rules>
struct Walk {
  using State = typename Rules::State;

  Walk(const Rules& of_rules, const Task& task, Meter& its_meter, Memory& memory)
      : rules(of_rules),
        table(task.table),
        meter(its_meter),
        history(memory.history),
        correction(memory.correction),
        path(task.game),
        selective(!task.limits.mate) {}

  /// What every node does first. Gives a score if the node needs no search.
  std::optional<Score> enter(const State& state, const Node& node) {
    variations.clear(node.ply);
    if (meter.expired()) return draw_score;
    meter.count_node(node.ply);
    path.enter(Rules::position(state), node.ply);
    if (path.is_draw(Rules::position(state), node.ply)) return draw_score;
    if (node.ply >= max_ply) return rules.evaluate(state);
    return std::nullopt;
  }

  /// Whether what is `known` answers the node.
  static bool is_settled(const State& state, const Node& node,
                         const std::optional<Finding>& known) {
    // The key ignores the count of moves, so stored scores mislead as the draw comes close.
    return !node.is_principal() && known &&
           known->settles(std::max(node.depth, 0), node.alpha, node.beta) &&
           Rules::position(state).halfmove_clock() < 90;
  }

  Outlook assess(const State& state, int ply, const std::optional<Finding>& known) {
    const chess::Position& position = Rules::position(state);
    Outlook outlook;
    if (!position.in_check()) {
      outlook.evaluation = known ? known->evaluation : rules.evaluate(state);
      outlook.corrected = outlook.estimate = corrected(position, outlook.evaluation);
      if (selective && known && !is_decisive(known->score) && known->overrules(outlook.corrected))
        outlook.estimate = known->score;
      outlook.improving = ply < 2 || outlook.corrected > evaluation_at(ply - 2);
    }
    evaluation_at(ply) = outlook.corrected;
    return outlook;
  }

  MovePicker pick(const State& state, MovePicker::Scope scope, int ply,
                  const std::optional<Finding>& known) {
    return {
        Rules::position(state),     scope, known ? known->move : chess::Move::none(), history, ply,
        Rules::captures_are_certain};
  }

  /// `search(next, node)` scores the move.
  template <class Search>
  Trial try_move(const State& state, chess::Move move, const Node& node, Search search) {
    table.prefetch(Rules::position(state).likely_key_after(move) ^ rules.salt());
    return rules.try_move(state, move, node, [&](const State& next, const Node& here) {
      history.follow(Rules::position(state), move, node.ply);
      return search(next, here);
    });
  }

  const Rules& rules;
  TranspositionTable& table;
  Meter& meter;
  History& history;
  Correction& correction;
  Path path;
  Variations variations;
  const bool selective;  ///< False when proving a mate.

 private:
  Score& evaluation_at(int ply) { return evaluations_[static_cast<std::size_t>(ply)]; }

  Score corrected(const chess::Position& position, Score evaluation) {
    if (!Rules::plays_to_win || !selective || selectivity::is_lopsided(evaluation))
      return evaluation;
    // An advantage is worth less, the nearer the fifty-move rule.
    const Score faded = evaluation * (256 - std::min(position.halfmove_clock(), 100)) / 256;
    return faded + correction.of(position);
  }

  std::array<Score, max_ply + 1> evaluations_{};
};

}  // namespace ajeeb::search
