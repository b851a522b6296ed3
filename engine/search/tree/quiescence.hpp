#pragma once

#include "engine/search/ordering/see.hpp"
#include "engine/search/tree/selectivity.hpp"
#include "engine/search/tree/thread_data.hpp"

namespace ajeeb::search {

/// The moves of a quiescence node: every evasion in check, and otherwise the good captures.
template <class Rules>
MovePicker pick_for_quiescence(ThreadData<Rules>& thread, const typename Rules::State& state,
                               const Node& node, const StaticEval& static_eval,
                               const std::optional<TTEntry>& tt_entry, bool prunes) {
  using Scope = MovePicker::Scope;
  // Threats cost too much to find here, so every victim counts as undefended.
  thread.stack[node.ply].threats = {};
  thread.stack[node.ply].checks = {};
  if (Rules::position(state).in_check()) return thread.pick(state, Scope::all, node.ply, tt_entry);
  // Delta pruning: far below alpha, an even exchange is of no use.
  const bool must_gain = prunes && static_eval.corrected + tunables::delta_margin < node.alpha;
  return thread.pick(state, Scope::good_tactical, node.ply, tt_entry, must_gain ? 1 : 0);
}

/// Whether `move` recaptures, promotes or checks. Only these are tried after the first few.
inline bool is_forcing(const chess::Position& position, chess::Move move, const Frame& frame) {
  return move.to() == frame.earlier(1).played.move.to() ||
         move.kind() == chess::Move::Kind::promotion ||
         CheckingSquares(position).reached_by(position, move);
}

template <class Rules>
Score quiesce(ThreadData<Rules>& thread, const typename Rules::State& state, Node node);

/// Searches the moves of a quiescence node, whose `best` so far is to stand pat.
template <class Rules>
void quiesce_moves(ThreadData<Rules>& thread, const typename Rules::State& state, Node node,
                   const StaticEval& static_eval, const std::optional<TTEntry>& tt_entry,
                   TTEntry& best) {
  const chess::Position& position = Rules::position(state);
  const bool pv_node = node.is_pv();
  node.alpha = std::max(node.alpha, best.score);
  const bool prunes = Rules::plays_to_win && thread.selective && !position.in_check() &&
                      !selectivity::is_lopsided(node.alpha);
  MovePicker picker = pick_for_quiescence(thread, state, node, static_eval, tt_entry, prunes);
  int tried = 0;
  for (chess::Move move = picker.next(); move != chess::Move::none(); move = picker.next()) {
    if (prunes && tried++ >= tunables::quiescence_move_count &&
        !is_forcing(position, move, thread.stack[node.ply]))
      continue;
    const auto [score, continues] = thread.try_move(
        state, move, node,
        [&](const auto& next, const Node& here) { return -quiesce(thread, next, here.child()); });
    if (thread.limiter.expired()) return;
    best.score = std::max(best.score, score);
    // Once mate is avoided, the other quiet evasions are not worth their time.
    if (thread.selective && avoids_loss(best.score)) picker.skip_quiets();
    if (score <= node.alpha) continue;
    node.alpha = score;
    best.move = move;
    if (pv_node) thread.pv.extend(node.ply, move, continues);
    if (score >= node.beta) return;
  }
}

/// Quiescence search: plays out captures and promotions, so that no position is scored in the
/// middle of an exchange.
template <class Rules>
Score quiesce(ThreadData<Rules>& thread, const typename Rules::State& state, Node node) {
  if (const auto score = thread.enter(state, node)) return *score;
  const auto tt_entry = thread.table.probe(thread.key(state), node.ply);
  if (thread.is_tt_cutoff(state, node, tt_entry)) return tt_entry->score;

  const bool in_check = Rules::position(state).in_check();
  const StaticEval static_eval = thread.evaluate_node(state, node.ply, tt_entry);
  // There is no stand pat in check, and having no move there is mate.
  TTEntry best{.score = in_check ? mated_at(node.ply) : static_eval.estimate,
               .bound = Bound::upper,
               .evaluation = static_eval.evaluation,
               .was_pv = tt_entry && tt_entry->was_pv};

  if (best.score < node.beta) {
    quiesce_moves(thread, state, node, static_eval, tt_entry, best);
    if (thread.limiter.expired()) return draw_score;
  }
  if (best.score >= node.beta) {
    best.bound = Bound::lower;
    if (Rules::plays_to_win && thread.selective)
      best.score = selectivity::towards_beta(best.score, node, tunables::quiescence_lead_percent);
  }
  thread.table.store(thread.key(state), node.ply, best);
  return best.score;
}

}  // namespace ajeeb::search
