#include "engine/chess/position.hpp"

#include "engine/chess/fen.hpp"
#include "engine/text/errors.hpp"

namespace ajeeb::chess {
namespace {

void check_men(const Setup& setup, const Board& board) {
  for (const Color color : colors) {
    const int kings = setup.squares_of(make_piece(color, PieceType::king)).count();
    if (kings == 0) throw InputError(name_of(color) + " has no king");
    if (kings > 1) throw InputError(name_of(color) + " has more than one king");
    if (board.men[color].count() > 16) throw InputError(name_of(color) + " has more than 16 men");
  }
  const Bitboard stranded = board.pawns & (back_rank(Color::white) | back_rank(Color::black));
  if (stranded.any()) throw InputError("a pawn stands on " + name_of(stranded.first()));
  if (board.checkers(~setup.side_to_move).any()) {
    throw InputError(name_of(~setup.side_to_move) + " is in check, but it is not their turn");
  }
}

/// Keeps at most one claimed rook on each side of a king that is on its back rank.
Bitboard usable_castling_rooks(const Board& board, Bitboard claimed) {
  Bitboard usable;
  for (const Color color : colors) {
    const Square king = board.king[color];
    if (!back_rank(color).contains(king)) continue;
    const Bitboard rooks =
        claimed & board.pieces(PieceType::rook) & board.men[color] & back_rank(color);
    if (rooks.empty()) continue;
    if (rooks.first() < king) usable |= Bitboard(rooks.first());
    if (rooks.last() > king) usable |= Bitboard(rooks.last());
  }
  return usable;
}

bool pawn_just_passed(const Board& board, Color us, Square passed) {
  if (passed == Square::none || rank_of(passed) != relative_rank(us, 5)) return false;
  return (board.pawns & board.men[~us]).contains(passed - forward(us)) &&
         !board.occupied().contains(passed) && !board.occupied().contains(passed + forward(us));
}

}  // namespace

Position::Position(const Setup& setup)
    : halfmove_clock_(setup.halfmove_clock),
      fullmove_number_(setup.fullmove_number),
      side_to_move_(setup.side_to_move) {
  for (const Square square : all_squares) {
    const Piece piece = setup.placement[square];
    if (piece == Piece::none) continue;
    board_.put(color_of(piece), type_of(piece), square);
    put(piece, square);
  }
  check_men(setup, board_);

  board_.castling_rooks = usable_castling_rooks(board_, setup.castling_rooks);
  if (pawn_just_passed(board_, side_to_move_, setup.en_passant))
    board_.en_passant = setup.en_passant;
  drop_unusable_en_passant();
  in_check_ = board_.checkers(side_to_move_).any();
  key_ ^= rights_key() ^ (side_to_move_ == Color::black ? zobrist.black_to_move : 0);
}

Position Position::initial() { return parse_fen(initial_fen); }

bool Position::has_insufficient_material() const {
  if ((board_.pawns | board_.straight).any()) return false;
  if (board_.knights.any()) return !(board_.knights | board_.diagonal).several();
  return (board_.diagonal & light_squares).empty() || (board_.diagonal & ~light_squares).empty();
}

Position Position::after(Move move) const {
  Position next = *this;
  const bool irreversible = is_capture(move) || board_.pawns.contains(move.from());
  next.halfmove_clock_ = irreversible ? 0 : halfmove_clock_ + 1;
  next.move_men(move, piece_on(move.from()), piece_on(move.to()));
  next.end_turn();
  if (next.board_.castling_rooks != board_.castling_rooks ||
      next.board_.en_passant != board_.en_passant) {
    next.key_ ^= rights_key() ^ next.rights_key();
  }
  return next;
}

Position Position::after_null_move() const {
  Position next = *this;
  next.board_.en_passant = Square::none;
  next.end_turn();
  next.key_ ^= rights_key() ^ next.rights_key();
  return next;
}

Position Position::after_losing(Square square) const {
  Position less = *this;
  less.halfmove_clock_ = 0;
  less.take(piece_on(square), square);
  less.board_.remove(side_to_move_, square);
  less.key_ ^= rights_key() ^ less.rights_key();
  return less.after_null_move();
}

void Position::put(Piece piece, Square square) {
  placement_[square] = piece;
  key_ ^= zobrist.piece[piece][square];
}

void Position::take(Piece piece, Square square) {
  placement_[square] = Piece::none;
  key_ ^= zobrist.piece[piece][square];
}

void Position::move_men(Move move, Piece mover, Piece target) {
  const Color us = side_to_move_;
  const Square from = move.from();
  const Square to = move.to();
  take(mover, from);
  if (target != Piece::none) take(target, to);

  switch (move.kind()) {
    case Move::Kind::castling:
      put(mover, castling_squares(from, to).king);
      put(target, castling_squares(from, to).rook);
      return board_.move_castling(us, from, to);
    case Move::Kind::promotion:
      put(make_piece(us, move.promotion()), to);
      return board_.move_and_promote(us, from, to, move.promotion());
    case Move::Kind::en_passant:
      take(make_piece(~us, PieceType::pawn), to - forward(us));
      put(mover, to);
      return board_.move_en_passant(us, from, to);
    case Move::Kind::normal: put(mover, to);
  }
  switch (type_of(mover)) {
    case PieceType::pawn:
      if (to == from + 2 * forward(us)) return board_.move_pawn_two(us, from, to);
      return board_.move_pawn(us, from, to);
    case PieceType::knight: return board_.move_knight(us, from, to);
    case PieceType::king: return board_.move_king(us, from, to);
    default: return board_.move_slider(us, from, to);
  }
}

void Position::end_turn() {
  if (side_to_move_ == Color::black) ++fullmove_number_;
  side_to_move_ = ~side_to_move_;
  key_ ^= zobrist.black_to_move;
  drop_unusable_en_passant();
  in_check_ = board_.checkers(side_to_move_).any();
}

// For the repetition rule, an en passant square counts only if the capture is legal.
void Position::drop_unusable_en_passant() {
  if (board_.en_passant == Square::none) return;
  const Color us = side_to_move_;
  for (const Square from : pawn_attacks[~us][board_.en_passant] & board_.pawns & board_.men[us]) {
    if (board_.may_take_en_passant(us, from)) return;
  }
  board_.en_passant = Square::none;
}

Key Position::rights_key() const {
  Key key = board_.en_passant == Square::none ? 0 : zobrist.en_passant[board_.en_passant];
  for (const Square rook : board_.castling_rooks) key ^= zobrist.castling_rook[rook];
  return key;
}

}  // namespace ajeeb::chess
