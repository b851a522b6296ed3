#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// Tapered piece-square tables (PST), which include material.
class PieceSquare {
 public:
  [[nodiscard]] static Score evaluate(const chess::Position& position);
  [[nodiscard]] static Terms explain(const chess::Position& position);
};

}  // namespace ajeeb::eval
