#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// Adjusts `score`, which is for the side to move, in endgames that self-play teaches badly. It
/// knows the textbook draws, adds mop-up terms against a bare king, and scales down the lead of a
/// side with no pawns.
[[nodiscard]] Score adjust_for_endgame(const chess::Position& position, Score score);

/// Calls `adjust_for_endgame` only if a side has no pawns, or there are no pieces but bishops.
[[nodiscard]] inline Score with_endgame_rules(const chess::Position& position, Score score) {
  const chess::Board& board = position.board();
  const bool ordinary = (board.pawns & board.men[chess::Color::white]).any() &&
                        (board.pawns & board.men[chess::Color::black]).any() &&
                        (board.straight | board.knights).any();
  return ordinary ? score : adjust_for_endgame(position, score);
}

}  // namespace ajeeb::eval
