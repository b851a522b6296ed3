#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// Adjusts `score`, which is for the side to move, in endgames that self-play teaches badly. It
/// adds mop-up terms against a bare king, and scales down the lead of a side with no pawns.
[[nodiscard]] Score adjust_for_endgame(const chess::Position& position, Score score);

/// Calls `adjust_for_endgame` only if a side has no pawns.
[[nodiscard]] inline Score with_endgame_rules(const chess::Position& position, Score score) {
  const chess::Board& board = position.board();
  const bool both_have_pawns = (board.pawns & board.men[chess::Color::white]).any() &&
                               (board.pawns & board.men[chess::Color::black]).any();
  return both_have_pawns ? score : adjust_for_endgame(position, score);
}

}  // namespace ajeeb::eval
