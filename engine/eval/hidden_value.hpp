#pragma once

#include "engine/eval/evaluator.hpp"
#include "engine/hidden/odds.hpp"

namespace ajeeb::eval {

/// The piece-square tables, with each man worth more the higher its likely value. The
/// player's men are drawn to strong enemies that they probably beat, and kept from those that they
/// do not.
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
