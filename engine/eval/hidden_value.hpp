#pragma once

#include "engine/eval/evaluator.hpp"
#include "engine/hidden/odds.hpp"

namespace ajeeb::eval {

/// Piece-square tables, plus a bonus for each man's expected hidden value. The player's men also
/// gain for standing near strong enemies that they probably beat, and lose near the others.
class HiddenValue {
 public:
  HiddenValue(const hidden::Odds& odds, chess::Color player) : odds_(odds), player_(player) {}

  [[nodiscard]] Score evaluate(const hidden::Field& field) const;
  [[nodiscard]] Terms explain(const hidden::Field& field) const;

 private:
  // Both are from White's side.
  [[nodiscard]] Score strength(const hidden::Field& field) const;
  [[nodiscard]] Score hunting(const hidden::Field& field) const;

  const hidden::Odds& odds_;
  chess::Color player_;
};

}  // namespace ajeeb::eval
