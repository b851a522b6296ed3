#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// Material and piece-square terms, blended from middlegame to endgame as pieces leave the board.
class PieceSquare {
 public:
  [[nodiscard]] static Score evaluate(const chess::Position& position);
  [[nodiscard]] static Terms explain(const chess::Position& position);
};

}  // namespace ajeeb::eval
