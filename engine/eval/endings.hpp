#pragma once

#include "engine/eval/evaluator.hpp"

namespace ajeeb::eval {

/// Mends `score`, which is for the side to move, in endings that self-play teaches badly: it shows
/// how to mate a bare king, and doubts a lead that has no pawn behind it.
[[nodiscard]] Score mend_ending(const chess::Position& position, Score score);

/// The same, at no cost while both sides have pawns.
[[nodiscard]] inline Score with_endings(const chess::Position& position, Score score) {
  const chess::Board& board = position.board();
  const bool both_have_pawns = (board.pawns & board.men[chess::Color::white]).any() &&
                               (board.pawns & board.men[chess::Color::black]).any();
  return both_have_pawns ? score : mend_ending(position, score);
}

}  // namespace ajeeb::eval
