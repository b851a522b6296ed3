#pragma once

#include "engine/eval/nnue/checkers_network.hpp"

namespace ajeeb::eval {

/// The evaluation of the `standard` opponent in checkers, in hundredths of a man.
class CheckersEvaluator {
 public:
  explicit CheckersEvaluator(const CheckersNetwork& network) : network_(network) {}

  [[nodiscard]] Score evaluate(const checkers::Position& position) const;
  [[nodiscard]] Terms explain(const checkers::Position& position) const;

 private:
  [[nodiscard]] Score correction(const checkers::Position& position) const;

  const CheckersNetwork& network_;
};

}  // namespace ajeeb::eval
