#pragma once

#include "engine/search/see.hpp"
#include "engine/search/selectivity.hpp"
#include "engine/search/thread_data.hpp"

namespace ajeeb::search {

/// Whether quiescence search can skip `move`: a quiet evasion once mate is avoided, or a capture
/// that fails delta pruning. `best` is the best score so far.
template <class Rules>
bool prune_in_quiescence(const chess::Position& position, chess::Move move, const Node& node,
                         const StaticEval& static_eval, Score best) {
  if (position.in_check()) return !is_loss(best) && is_quiet(position, move);
  const Score needed = node.alpha - static_eval.corrected - selectivity::delta_margin;
  return Rules::plays_to_win && needed > 0 && !see_ge(position, move, 1);
}

/// Quiescence search: plays out captures and promotions, so that no position is scored in the
/// middle of an exchange.
template <class Rules>
Score quiesce(ThreadData<Rules>& thread, const typename Rules::State& state, Node node) {
  using Scope = MovePicker::Scope;
  if (const auto score = thread.enter(state, node)) return *score;
  const auto tt_entry = thread.table.probe(thread.rules.key(state), node.ply);
  if (thread.is_tt_cutoff(state, node, tt_entry)) return tt_entry->score;

  const chess::Position& position = Rules::position(state);
  const bool pv_node = node.is_pv();
  const StaticEval static_eval = thread.evaluate_node(state, node.ply, tt_entry);
  // There is no stand pat in check, and having no move there is mate.
  TTEntry best{chess::Move::none(), position.in_check() ? mated_at(node.ply) : static_eval.estimate,
               0, Bound::upper, static_eval.evaluation};

  if (best.score < node.beta) {
    node.alpha = std::max(node.alpha, best.score);
    MovePicker picker = thread.pick(state, position.in_check() ? Scope::all : Scope::good_tactical,
                                    node.ply, tt_entry);
    while (const auto move = picker.next()) {
      if (thread.selective &&
          prune_in_quiescence<Rules>(position, *move, node, static_eval, best.score))
        continue;
      const auto [score, continues] = thread.try_move(
          state, *move, node,
          [&](const auto& next, const Node& here) { return -quiesce(thread, next, here.child()); });
      if (thread.limiter.expired()) return draw_score;
      best.score = std::max(best.score, score);
      if (score <= node.alpha) continue;
      node.alpha = score;
      best.move = *move;
      if (pv_node) thread.pv.extend(node.ply, *move, continues);
      if (score >= node.beta) break;
    }
  }
  if (best.score >= node.beta) best.bound = Bound::lower;
  thread.table.store(thread.rules.key(state), node.ply, best);
  return best.score;
}

}  // namespace ajeeb::search
