// Mop-up: the endings in which a king and at most two men face a bare king.
#pragma once

#include "engine/chess/position.hpp"
#include "engine/chess/zobrist.hpp"

namespace ajeeb::search {

/// Whether `strong` has those men. Margins mean little for it: the evaluation rises in
/// large steps, and the loss of one piece draws.
inline bool is_mop_up(const chess::Board& board, chess::Color strong) {
  return !board.men[~strong].several() && board.occupied().count() <= 4;
}

/// Mixed into the TT keys of a search from `root`, so that a mop-up starts afresh every 16 plies.
/// Otherwise the TT fills with deep scores that every shuffling move can still reach, and the
/// search puts off its progress until the fifty-move rule draws.
inline chess::Key mop_up_salt(const chess::Position& root) {
  constexpr int plies_remembered = 16;
  const chess::Board& board = root.board();
  if (!is_mop_up(board, chess::Color::white) && !is_mop_up(board, chess::Color::black)) return 0;
  return static_cast<chess::Key>(root.halfmove_clock() / plies_remembered) * chess::golden_ratio;
}

}  // namespace ajeeb::search
