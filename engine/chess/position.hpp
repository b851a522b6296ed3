#pragma once

#include "engine/chess/board.hpp"
#include "engine/chess/setup.hpp"
#include "engine/chess/zobrist.hpp"

namespace ajeeb::chess {

/// A position that can be played from. Making a move returns a new one.
class Position {
 public:
  /// Drops castling and en passant rights that cannot be used. Throws InputError, naming the
  /// defect, if the position cannot be played from.
  explicit Position(const Setup& setup);

  [[nodiscard]] static Position initial();

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }
  [[nodiscard]] Piece piece_on(Square square) const { return placement_[square]; }
  [[nodiscard]] Color side_to_move() const { return side_to_move_; }
  [[nodiscard]] Key key() const { return key_; }
  [[nodiscard]] int halfmove_clock() const { return halfmove_clock_; }
  [[nodiscard]] int fullmove_number() const { return fullmove_number_; }
  [[nodiscard]] bool in_check() const { return in_check_; }

  /// Whether `side` has anything but its king and pawns.
  [[nodiscard]] bool has_pieces(Color side) const {
    return (board_.men[side] & ~board_.pawns).several();
  }
  [[nodiscard]] bool is_capture(Move move) const {
    return board_.men[~side_to_move_].contains(move.to()) || move.kind() == Move::Kind::en_passant;
  }
  /// Whether the men alone show that neither side can ever mate.
  [[nodiscard]] bool has_insufficient_material() const;

  [[nodiscard]] MoveList legal_moves() const;
  /// The legal captures and promotions.
  [[nodiscard]] MoveList tactical_moves() const;
  /// Takes any move at all, and is much quicker than listing the legal ones.
  [[nodiscard]] bool is_legal(Move move) const;

  /// `move` must be legal.
  [[nodiscard]] Position after(Move move) const;
  /// A fast guess at the next key, for prefetching from the TT. It is wrong for special moves and
  /// for those that change a right.
  [[nodiscard]] Key likely_key_after(Move move) const {
    const BySquare<Key>& mover = zobrist.piece[piece_on(move.from())];
    const Piece victim = piece_on(move.to());
    return key_ ^ zobrist.black_to_move ^ mover[move.from()] ^ mover[move.to()] ^
           (victim == Piece::none ? 0 : zobrist.piece[victim][move.to()]);
  }
  /// Makes a null move: only the turn changes, and not the halfmove clock. The side to move must
  /// not be in check.
  [[nodiscard]] Position after_null_move() const;
  /// The turn passes, and the mover's man on `square` leaves the board. If that leaves their king
  /// attacked, the result can be looked at but not played from.
  [[nodiscard]] Position after_losing(Square square) const;

 private:
  void put(Piece piece, Square square);
  void take(Piece piece, Square square);
  /// The caller reads the two men from the earlier position, since a new copy is slow to read.
  void move_men(Move move, Piece mover, Piece target);
  void end_turn();
  void drop_unusable_en_passant();
  [[nodiscard]] Key rights_key() const;

  Board board_;
  Placement placement_ = empty_placement;
  Key key_ = 0;
  int halfmove_clock_;
  int fullmove_number_;
  Color side_to_move_;
  bool in_check_ = false;
};

}  // namespace ajeeb::chess
