#pragma once

#include "engine/search/correction_history.hpp"
#include "engine/search/key_history.hpp"
#include "engine/search/limiter.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/node.hpp"
#include "engine/search/pv_table.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/selectivity.hpp"

namespace ajeeb::search {

/// The history tables that one thread keeps from move to move.
struct ThreadHistories {
  MoveHistory history;
  CorrectionHistory correction;
};

/// One thread's search state, with the steps that the main search and quiescence search share.
/// `Rules` has the members of ChessRules.
template <class Rules>
struct ThreadData {
  using State = typename Rules::State;

  ThreadData(const Rules& of_rules, const ChessSearchContext& context, SearchLimiter& its_limiter,
             ThreadHistories& histories)
      : rules(of_rules),
        table(context.table),
        limiter(its_limiter),
        history(histories.history),
        correction(histories.correction),
        key_history(context.game),
        selective(!context.limits.mate) {}

  /// Counts the node, and checks the limits and the draw rules. Returns a score if the node needs
  /// no search.
  std::optional<Score> enter(const State& state, const Node& node) {
    pv.clear(node.ply);
    if (limiter.expired()) return draw_score;
    limiter.count_node(node.ply);
    key_history.enter(Rules::position(state), node.ply);
    if (key_history.is_draw(Rules::position(state), node.ply)) return draw_score;
    if (node.ply >= max_ply) return rules.evaluate(state);
    return std::nullopt;
  }

  /// Whether the TT entry makes a search of the node unnecessary.
  static bool is_tt_cutoff(const State& state, const Node& node,
                           const std::optional<TTEntry>& tt_entry) {
    // The key ignores the halfmove clock, so stored scores mislead near the fifty-move draw.
    return !node.is_pv() && tt_entry &&
           tt_entry->allows_cutoff(std::max(node.depth, 0), node.alpha, node.beta) &&
           Rules::position(state).halfmove_clock() < 90;
  }

  StaticEval evaluate_node(const State& state, int ply, const std::optional<TTEntry>& tt_entry) {
    const chess::Position& position = Rules::position(state);
    StaticEval static_eval;
    if (!position.in_check()) {
      static_eval.evaluation = tt_entry ? tt_entry->evaluation : rules.evaluate(state);
      static_eval.corrected = static_eval.estimate = corrected(position, static_eval.evaluation);
      if (selective && tt_entry && !is_decisive(tt_entry->score) &&
          tt_entry->refines(static_eval.corrected))
        static_eval.estimate = tt_entry->score;
      static_eval.improving = ply < 2 || static_eval.corrected > evaluation_at(ply - 2);
    }
    evaluation_at(ply) = static_eval.corrected;
    return static_eval;
  }

  MovePicker pick(const State& state, MovePicker::Scope scope, int ply,
                  const std::optional<TTEntry>& tt_entry) {
    return {Rules::position(state),
            scope,
            tt_entry ? tt_entry->move : chess::Move::none(),
            history,
            ply,
            Rules::captures_are_certain};
  }

  /// `search(next, node)` scores the move.
  template <class Search>
  MoveResult try_move(const State& state, chess::Move move, const Node& node, Search search) {
    table.prefetch(Rules::position(state).likely_key_after(move) ^ rules.salt());
    return rules.try_move(state, move, node, [&](const State& next, const Node& here) {
      history.record_move(Rules::position(state), move, node.ply);
      return search(next, here);
    });
  }

  const Rules& rules;
  TranspositionTable& table;
  SearchLimiter& limiter;
  MoveHistory& history;
  CorrectionHistory& correction;
  KeyHistory key_history;
  PvTable pv;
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
