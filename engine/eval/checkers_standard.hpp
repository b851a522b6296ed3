#pragma once

#include "engine/eval/checkers_network.hpp"

namespace ajeeb::eval {

/// The evaluation of the `standard` opponent in checkers, in hundredths of a man.
class CheckersStandard {
 public:
  explicit CheckersStandard(const CheckersNetwork& network) : network_(network) {}

  [[nodiscard]] Score evaluate(const checkers::Position& position) const;
  [[nodiscard]] Terms explain(const checkers::Position& position) const;

 private:
  [[nodiscard]] Score correction(const checkers::Position& position) const;

  const CheckersNetwork& network_;
};

}  // namespace ajeeb::eval
