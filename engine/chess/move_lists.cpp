// Position's lists of moves: the generator's sets, written out one move at a time.

#include "engine/chess/movegen.hpp"
#include "engine/chess/position.hpp"

namespace ajeeb::chess {
namespace {

/// Lists promotions, en passant, and the other moves that end on a `wanted` square.
struct ListSink {
  MoveList& moves;
  Bitboard wanted;

  template <int Step>
  void pawn_moves(Bitboard targets) {
    for (const Square to : targets& wanted) moves.push_back({to - Step, to});
  }
  template <int Step>
  void promotions(Bitboard targets) {
    for (const Square to : targets) {
      for (const PieceType type : promotion_types) {
        moves.push_back({to - Step, to, Move::Kind::promotion, type});
      }
    }
  }
  template <Mover>
  void piece_moves(Square from, Bitboard targets) {
    for (const Square to : targets& wanted) moves.push_back({from, to});
  }
  void en_passant(Square from, Square to) { moves.push_back({from, to, Move::Kind::en_passant}); }
  void castling(Square king, Square rook) {
    if (wanted.contains(rook)) moves.push_back({king, rook, Move::Kind::castling});
  }
};

MoveList list_moves(const Board& board, Color us, Bitboard wanted) {
  MoveList moves;
  ListSink sink{moves, wanted};
  if (us == Color::white) {
    generate_moves<Color::white>(board, sink);
  } else {
    generate_moves<Color::black>(board, sink);
  }
  return moves;
}

}  // namespace

MoveList Position::legal_moves() const { return list_moves(board_, side_to_move_, all_squares); }

MoveList Position::tactical_moves() const {
  return list_moves(board_, side_to_move_, board_.men[~side_to_move_]);
}

}  // namespace ajeeb::chess
