// Position's lists of moves: the generator's sets, written out one move at a time.

#include "engine/chess/move_filter.hpp"
#include "engine/chess/position.hpp"

namespace ajeeb::chess {
namespace {

struct ListSink {
  MoveList& moves;

  void pawn_moves(Bitboard targets, int step) {
    for (const Square to : targets) moves.push_back({to - step, to});
  }
  void promotions(Bitboard targets, int step) {
    for (const Square to : targets) {
      for (const PieceType type : promotion_types)
        moves.push_back({to - step, to, Move::Kind::promotion, type});
    }
  }
  void piece_moves(Square from, Bitboard targets) {
    for (const Square to : targets) moves.push_back({from, to});
  }
  void en_passant(Square from, Square to) { moves.push_back({from, to, Move::Kind::en_passant}); }
  void castling(Square king, Square rook) { moves.push_back({king, rook, Move::Kind::castling}); }
};

template <MoveKinds Kinds>
MoveList list_moves(const Board& board, Color us) {
  MoveList moves;
  ListSink sink{moves};
  generate_filtered<Kinds>(board, us, sink);
  return moves;
}

/// Where a man could make a normal move to, if check did not matter.
Bitboard pseudo_legal_targets(const Board& board, Piece piece, Square from) {
  const Bitboard occupied = board.occupied();
  const Bitboard attacks = attacks_of(piece, from, occupied);
  if (type_of(piece) != PieceType::pawn) return attacks;
  const Color us = color_of(piece);
  Bitboard pushes = Bitboard(from + forward(us)) & ~occupied;
  if (pushes.any() && rank_of(from) == relative_rank(us, 1))
    pushes |= Bitboard(from + 2 * forward(us)) & ~occupied;
  return (pushes | (attacks & occupied)) & ~back_rank(~us);
}

}  // namespace

MoveList Position::legal_moves() const { return list_moves<MoveKinds::all>(board_, side_to_move_); }
MoveList Position::tactical_moves() const {
  return list_moves<MoveKinds::tactical>(board_, side_to_move_);
}

bool Position::is_legal(Move move) const {
  const Color us = side_to_move_;
  const Square from = move.from();
  const Square to = move.to();
  if (!board_.men[us].contains(from)) return false;
  if (move != Move(from, to)) return legal_moves().contains(move);
  if (!(pseudo_legal_targets(board_, piece_on(from), from) & ~board_.men[us]).contains(to))
    return false;
  const Square king = from == board_.king[us] ? to : board_.king[us];
  const Bitboard blockers = (board_.occupied() ^ Bitboard(from)) | Bitboard(to);
  return (board_.attackers(~us, king, blockers) & ~Bitboard(to)).empty();
}

}  // namespace ajeeb::chess
