#pragma once

#include "engine/search/exchange.hpp"
#include "engine/search/selectivity.hpp"
#include "engine/search/walk.hpp"

namespace ajeeb::search {

/// Whether quiescence can pass over `move`, with `best` in hand.
template <class Rules>
bool is_needless(const chess::Position& position, chess::Move move, const Node& node,
                 const Outlook& outlook, Score best) {
  if (position.in_check()) return !is_loss(best) && is_quiet(position, move);
  const Score needed = node.alpha - outlook.corrected - selectivity::positional_swing;
  return Rules::plays_to_win && needed > 0 && !exchange_nets(position, move, 1);
}

/// Plays out captures and promotions, so that no position is scored in mid-exchange.
template <class Rules>
Score quiesce(Walk<Rules>& walk, const typename Rules::State& state, Node node) {
  using Scope = MovePicker::Scope;
  if (const auto score = walk.enter(state, node)) return *score;
  const auto known = walk.table.probe(walk.rules.key(state), node.ply);
  if (walk.is_settled(state, node, known)) return known->score;

  const chess::Position& position = Rules::position(state);
  const bool principal = node.is_principal();
  const Outlook outlook = walk.assess(state, node.ply, known);
  // In check, standing still is no option, and having no move is mate.
  Finding best{chess::Move::none(), position.in_check() ? mated_at(node.ply) : outlook.estimate, 0,
               Bound::upper, outlook.evaluation};

  if (best.score < node.beta) {
    node.alpha = std::max(node.alpha, best.score);
    MovePicker picker =
        walk.pick(state, position.in_check() ? Scope::all : Scope::sound_tactical, node.ply, known);
    while (const auto move = picker.next()) {
      if (walk.selective && is_needless<Rules>(position, *move, node, outlook, best.score))
        continue;
      const auto [score, continues] = walk.try_move(
          state, *move, node,
          [&](const auto& next, const Node& here) { return -quiesce(walk, next, here.child()); });
      if (walk.meter.expired()) return draw_score;
      best.score = std::max(best.score, score);
      if (score <= node.alpha) continue;
      node.alpha = score;
      best.move = *move;
      if (principal) walk.variations.extend(node.ply, *move, continues);
      if (score >= node.beta) break;
    }
  }
  if (best.score >= node.beta) best.bound = Bound::lower;
  walk.table.store(walk.rules.key(state), node.ply, best);
  return best.score;
}

}  // namespace ajeeb::search
