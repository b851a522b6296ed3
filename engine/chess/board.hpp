#pragma once

#include "engine/chess/move.hpp"
#include "engine/chess/sliders.hpp"

namespace ajeeb::chess {

/// The bitboards that decide which moves are legal. They fit one cache line. The `move_` functions
/// trust their caller to pass a legal move.
struct Board {
  Bitboard pawns;
  Bitboard knights;
  Bitboard diagonal;  ///< Bishops and queens.
  Bitboard straight;  ///< Rooks and queens.
  ByColor<Bitboard> men{};
  Bitboard castling_rooks;
  ByColor<Square> king{};
  Square en_passant = Square::none;

  [[nodiscard]] Bitboard occupied() const { return men[Color::white] | men[Color::black]; }

  [[nodiscard]] Bitboard pieces(PieceType type) const {
    switch (type) {
      case PieceType::pawn: return pawns;
      case PieceType::knight: return knights;
      case PieceType::bishop: return diagonal & ~straight;
      case PieceType::rook: return straight & ~diagonal;
      case PieceType::queen: return straight & diagonal;
      case PieceType::king: break;
    }
    return Bitboard(king[Color::white]) | Bitboard(king[Color::black]);
  }

  /// The sliders among `candidates` that attack `square`, if the occupied squares are `blockers`.
  /// The tables of attacks are large, so they are read only if a slider is in line.
  [[nodiscard]] Bitboard sliding_attackers(Square square, Bitboard candidates,
                                           Bitboard blockers) const {
    Bitboard bishops = candidates & diagonal & diagonal_rays[square];
    Bitboard rooks = candidates & straight & straight_rays[square];
    if (bishops.any()) bishops &= bishop_attacks(square, blockers);
    if (rooks.any()) rooks &= rook_attacks(square, blockers);
    return bishops | rooks;
  }

  /// The men of `side` that attack `square`, if the occupied squares are `blockers`.
  [[nodiscard]] Bitboard attackers(Color side, Square square, Bitboard blockers) const {
    return sliding_attackers(square, men[side], blockers) |
           (men[side] &
            ((pawn_attacks[~side][square] & pawns) | (knight_attacks[square] & knights) |
             (king_attacks[square] & Bitboard(king[side]))));
  }

  /// The enemy men that give check to the king of `side`.
  [[nodiscard]] Bitboard checkers(Color side) const {
    return attackers(~side, king[side], occupied());
  }

  /// Whether the pawn on `from` may capture en passant. Two pawns leave one rank at once, so the
  /// usual test for pins is not enough.
  [[nodiscard]] bool may_take_en_passant(Color us, Square from) const {
    const Bitboard victim(en_passant - forward(us));
    const Bitboard blockers = occupied() ^ Bitboard(from) ^ Bitboard(en_passant) ^ victim;
    return (attackers(~us, king[us], blockers) & ~victim).empty();
  }

  void put(Color side, PieceType type, Square square) {
    const Bitboard bit(square);
    men[side] |= bit;
    if (type == PieceType::pawn) pawns |= bit;
    if (type == PieceType::knight) knights |= bit;
    if (type == PieceType::bishop || type == PieceType::queen) diagonal |= bit;
    if (type == PieceType::rook || type == PieceType::queen) straight |= bit;
    if (type == PieceType::king) king[side] = square;
  }

  /// Takes the man of `side` off `square`, if there is one.
  void remove(Color side, Square square) {
    const Bitboard others = ~Bitboard(square);
    men[side] &= others;
    pawns &= others;
    knights &= others;
    diagonal &= others;
    straight &= others;
    castling_rooks &= others;
  }

  void move_pawn(Color us, Square from, Square to) { pawns ^= relocate(us, from, to); }

  void move_pawn_two(Color us, Square from, Square to) {
    move_pawn(us, from, to);
    const Square passed = from + forward(us);
    if ((pawn_attacks[us][passed] & pawns & men[~us]).any()) en_passant = passed;
  }

  void move_en_passant(Color us, Square from, Square to) {
    remove(~us, to - forward(us));
    move_pawn(us, from, to);
  }

  void move_and_promote(Color us, Square from, Square to, PieceType promotion) {
    relocate(us, from, to);
    pawns ^= Bitboard(from);
    put(us, promotion, to);
  }

  void move_knight(Color us, Square from, Square to) { knights ^= relocate(us, from, to); }

  void move_slider(Color us, Square from, Square to) {
    const Bitboard both = relocate(us, from, to);
    if (diagonal.contains(from)) diagonal ^= both;
    if (straight.contains(from)) straight ^= both;
    castling_rooks &= ~both;
  }

  void move_king(Color us, Square from, Square to) {
    relocate(us, from, to);
    king[us] = to;
    castling_rooks &= ~back_rank(us);
  }

  void move_castling(Color us, Square king_from, Square rook_from) {
    const CastlingSquares to = castling_squares(king_from, rook_from);
    remove(us, rook_from);
    move_king(us, king_from, to.king);
    put(us, PieceType::rook, to.rook);
  }

 private:
  /// Does the part that all moves share. Returns the move's two squares.
  Bitboard relocate(Color us, Square from, Square to) {
    const Bitboard both = Bitboard(from) ^ Bitboard(to);
    if (men[~us].contains(to)) remove(~us, to);
    men[us] ^= both;
    en_passant = Square::none;
    return both;
  }
};

}  // namespace ajeeb::chess
