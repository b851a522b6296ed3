#pragma once

#include "engine/chess/movegen.hpp"

namespace ajeeb::chess {

/// Plays each move on a copy of the board, and calls `visit` with it.
template <Color Us, class Visit>
struct PlaySink {
  const Board& board;
  Visit visit;

  template <auto MakeMove, class... Arguments>
  void play(Arguments... arguments) {
    Board next = board;
    (next.*MakeMove)(Us, arguments...);
    visit(next);
  }

  template <int Step>
  void pawn_moves(Bitboard targets) {
    constexpr auto make = Step == 2 * forward(Us) ? &Board::move_pawn_two : &Board::move_pawn;
    for (const Square to : targets) play<make>(to - Step, to);
  }
  template <int Step>
  void promotions(Bitboard targets) {
    for (const Square to : targets) {
      for (const PieceType type : promotion_types)
        play<&Board::move_and_promote>(to - Step, to, type);
    }
  }
  template <Mover Who>
  void piece_moves(Square from, Bitboard targets) {
    for (const Square to : targets) {
      if constexpr (Who == Mover::knight) play<&Board::move_knight>(from, to);
      if constexpr (Who == Mover::slider) play<&Board::move_slider>(from, to);
      if constexpr (Who == Mover::king) play<&Board::move_king>(from, to);
    }
  }
  void en_passant(Square from, Square to) { play<&Board::move_en_passant>(from, to); }
  void castling(Square king, Square rook) { play<&Board::move_castling>(king, rook); }
};

template <Color Us, class Visit>
void for_each_child(const Board& board, Visit visit) {
  PlaySink<Us, Visit> sink{board, visit};
  generate_moves<Us>(board, sink);
}

}  // namespace ajeeb::chess
