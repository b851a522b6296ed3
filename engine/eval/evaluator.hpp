#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "engine/chess/position.hpp"

namespace ajeeb::eval {

/// Centipawns, for the side to move.
using Score = int;

/// No evaluation may exceed this in size: the scores beyond it stand for mates.
inline constexpr Score max_evaluation = 30'000;

/// One part of an evaluation, from White's side. The parts add up to the whole.
struct Term {
  std::string name;
  Score for_white = 0;
};
using Terms = std::vector<Term>;

[[nodiscard]] inline Score total(const Terms& terms) {
  Score sum = 0;
  for (const Term& term : terms) sum += term.for_white;
  return sum;
}

/// Scores a leaf. The search is compiled once for each evaluator, so a node costs no virtual call.
template <class T>
concept Evaluator = requires(const T evaluator, const chess::Position& position) {
  { evaluator.evaluate(position) } -> std::same_as<Score>;
  { evaluator.explain(position) } -> std::same_as<Terms>;
};

/// The UCI options that evaluators read.
struct EvalOptions {
  int king_defense_step = 50;
};

/// Passes the root position and the options to an evaluator whose constructor takes them.
template <Evaluator T>
[[nodiscard]] T make_evaluator(const chess::Position& root, const EvalOptions& eval_options) {
  if constexpr (std::constructible_from<T, chess::Position, EvalOptions>) {
    return T(root, eval_options);
  } else {
    return T();
  }
}

/// Turns White's score into that of `side`, and back.
[[nodiscard]] constexpr Score for_side(chess::Color side, Score for_white) {
  return side == chess::Color::white ? for_white : -for_white;
}
[[nodiscard]] inline Score for_mover(const chess::Position& position, Score for_white) {
  return for_side(position.side_to_move(), for_white);
}

}  // namespace ajeeb::eval
