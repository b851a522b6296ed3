#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// A tapered hand-crafted evaluation (HCE): a weighted sum of the counts in features.hpp.
/// `ajeeb-train tune` fits the weights to self-play.
class Classical {
 public:
  static constexpr bool plays_to_win = true;

  [[nodiscard]] static Score evaluate(const chess::Position& position);
  [[nodiscard]] static Terms explain(const chess::Position& position);
};

}  // namespace ajeeb::eval
