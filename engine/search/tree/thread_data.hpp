#pragma once

#include "engine/search/limiter.hpp"
#include "engine/search/ordering/move_picker.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/tree/correction_history.hpp"
#include "engine/search/tree/key_history.hpp"
#include "engine/search/tree/mop_up.hpp"
#include "engine/search/tree/node.hpp"
#include "engine/search/tree/pv_table.hpp"
#include "engine/search/tree/scaling.hpp"
#include "engine/search/tree/selectivity.hpp"

namespace ajeeb::search {

/// The history tables that one thread keeps from move to move.
struct ThreadHistories {
  MoveHistory history;
  CorrectionHistory correction;

  // They are read at random, and fit one huge page.
  static void* operator new(std::size_t bytes) {
    return system::HugePages<std::byte>::allocate(std::max(bytes, system::huge_page_bytes));
  }
  static void operator delete(void* memory) {
    system::HugePages<std::byte>::deallocate(static_cast<std::byte*>(memory), 0);
  }
};

/// One thread's search state, with the steps that the main search and quiescence search share.
/// `Rules` has the members of ChessRules.
template <class Rules>
struct ThreadData {
  using State = typename Rules::State;

  ThreadData(const Rules& of_rules, const State& root, const ChessSearchContext& context,
             SearchLimiter& its_limiter, ThreadHistories& histories)
      : rules(of_rules),
        evaluator(of_rules, root),
        table(context.table),
        limiter(its_limiter),
        history(histories.history),
        correction(histories.correction),
        key_history(context.game),
        stack(history.after_null_move()),
        selective(!context.limits.mate),
        root_salt_(mop_up_salt(Rules::position(root))) {}

  /// The key for the TT.
  [[nodiscard]] chess::Key key(const State& state) const { return rules.key(state) ^ root_salt_; }

  /// Counts the node, and checks the limits and the draw rules. Returns a score if the node needs
  /// no search.
  std::optional<Score> enter(const State& state, const Node& node) {
    pv.clear(node.ply);
    if (limiter.expired()) return draw_score;
    limiter.count_node(node.ply);
    evaluator.enter(state, node.ply);
    key_history.enter(Rules::position(state), node.ply, follows_null_move(node));
    if (key_history.is_draw(Rules::position(state), node.ply)) return draw_score;
    if (node.ply >= max_ply) return evaluator.evaluate(state, node.ply);
    if (Rules::plays_to_win) correction.locate(Rules::position(state), stack[node.ply]);
    return std::nullopt;
  }

  bool follows_null_move(const Node& node) {
    return stack[node.ply - 1].played.move == chess::Move::none();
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
    Frame& frame = stack[ply];
    StaticEval static_eval;
    if (!position.in_check()) {
      static_eval.evaluation = tt_entry && tt_entry->evaluation != no_score
                                   ? tt_entry->evaluation
                                   : evaluator.evaluate(state, ply);
      static_eval.corrected = static_eval.evaluation;
      if (is_correctable(static_eval.evaluation)) {
        const Score adjustment = CorrectionHistory::of(frame);
        static_eval.corrected =
            static_eval.evaluation * evaluation_scale(position) / full_scale + adjustment;
        static_eval.uncertainty = std::abs(adjustment);
      }
      static_eval.estimate = static_eval.corrected;
      if (selective && tt_entry && !is_proven(tt_entry->score) &&
          tt_entry->refines(static_eval.corrected))
        static_eval.estimate = tt_entry->score;
      const Score before = frame.earlier(2).evaluation;
      static_eval.improving =
          static_eval.corrected > (before != no_score ? before : frame.earlier(4).evaluation);
    }
    frame.evaluation = static_eval.corrected;
    return static_eval;
  }

  /// Whether correction history applies. A known draw is exactly 0, and must stay so.
  [[nodiscard]] bool is_correctable(Score evaluation) const {
    return Rules::plays_to_win && selective && evaluation != draw_score &&
           !selectivity::is_lopsided(evaluation);
  }

  MovePicker pick(const State& state, MovePicker::Scope scope, int ply,
                  const std::optional<TTEntry>& tt_entry, Score see_threshold = 0) {
    return {Rules::position(state),
            scope,
            tt_entry ? tt_entry->move : chess::Move::none(),
            history,
            stack[ply],
            Rules::captures_are_certain ? std::optional(see_threshold) : std::nullopt,
            prefetcher()};
  }

  [[nodiscard]] Prefetcher prefetcher() const { return {table, rules.salt() ^ root_salt_}; }

  /// `search(next, node)` scores the move.
  template <class Search>
  MoveResult try_move(const State& state, chess::Move move, const Node& node, Search search) {
    history.record_move(stack[node.ply], Rules::position(state), move);
    return rules.try_move(state, move, node, search);
  }

  const Rules& rules;
  typename Rules::ThreadEvaluator evaluator;
  TranspositionTable& table;
  SearchLimiter& limiter;
  MoveHistory& history;
  CorrectionHistory& correction;
  KeyHistory key_history;
  Stack stack;
  PvTable pv;
  const bool selective;  ///< False when proving a mate.

 private:
  const chess::Key root_salt_;
};

}  // namespace ajeeb::search
