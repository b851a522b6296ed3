#pragma once

#include <concepts>

#include "engine/chess/position.hpp"

namespace ajeeb::eval {

/// Centipawns, for the side to move.
using Score = int;

/// No evaluation may exceed this in size: the scores beyond it stand for mates.
inline constexpr Score max_evaluation = 30'000;

/// Scores a leaf. The search is compiled once for each evaluator, so a node costs no virtual call.
template <class T>
concept Evaluator = requires(const T evaluator, const chess::Position& position) {
  { evaluator.evaluate(position) } -> std::same_as<Score>;
};

}  // namespace ajeeb::eval
