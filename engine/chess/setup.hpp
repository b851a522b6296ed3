#pragma once

#include "engine/chess/bitboard.hpp"

namespace ajeeb::chess {

/// A position as somebody described it, not yet checked. `Position` is the checked form.
struct Setup {
  Placement placement = empty_placement;
  Color side_to_move = Color::white;
  Bitboard castling_rooks;
  Square en_passant = Square::none;
  int halfmove_clock = 0;
  int fullmove_number = 1;

  [[nodiscard]] Bitboard squares_of(Piece piece) const {
    Bitboard squares;
    for (const Square square : all_squares) {
      if (placement[square] == piece) squares |= Bitboard(square);
    }
    return squares;
  }
};

}  // namespace ajeeb::chess
