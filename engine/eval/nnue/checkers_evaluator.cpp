#include "engine/eval/nnue/checkers_evaluator.hpp"

namespace ajeeb::eval {
namespace {

constexpr int pieces_in_an_ending = 8;
constexpr Score clear_lead = 100;

/// Self-play cannot teach which won position is nearer the win. So in an endgame, the leading side
/// gets a bonus for kings that are close to the enemy.
Score pursuit(const checkers::Position& position, Score lead) {
  if (std::abs(lead) < clear_lead || position.occupied().count() > pieces_in_an_ending) return 0;
  const chess::Color leader = lead > 0 ? position.side_to_move : ~position.side_to_move;
  int closeness = 0;
  for (const chess::Square hunter : position.pieces[leader] & position.kings) {
    for (const chess::Square prey : position.pieces[~leader])
      closeness += 7 - std::max({2, std::abs(file_of(hunter) - file_of(prey)),
                                 std::abs(rank_of(hunter) - rank_of(prey))});
  }
  return (lead > 0 ? 4 : -4) * closeness / std::max(position.pieces[~leader].count(), 1);
}

}  // namespace

// With only a few kings left, the network's noise would hide the way to the win.
Score CheckersEvaluator::correction(const checkers::Position& position) const {
  return position.is_ending_of_kings() ? 0 : network_.correction(position);
}

Score CheckersEvaluator::evaluate(const checkers::Position& position) const {
  const Score lead = CheckersNetwork::material(position) + correction(position);
  return lead + pursuit(position, lead);
}

Terms CheckersEvaluator::explain(const checkers::Position& position) const {
  const Score material = CheckersNetwork::material(position);
  const Score learnt = correction(position);
  return {{"material", for_side(position.side_to_move, material)},
          {"network", for_side(position.side_to_move, learnt)},
          {"pursuit", for_side(position.side_to_move, pursuit(position, material + learnt))}};
}

}  // namespace ajeeb::eval
