// English draughts, on the dark squares of the chessboard.
#pragma once

#include <vector>

#include "engine/chess/bitboard.hpp"
#include "engine/chess/move.hpp"
#include "engine/chess/zobrist.hpp"

namespace ajeeb::checkers {

using chess::Bitboard;
using chess::Color;
using chess::Key;
using chess::Move;
using chess::Square;

inline constexpr Bitboard dark_squares = ~chess::light_squares;
inline constexpr int pieces_a_side = 12;
/// The game is drawn after this many plies with no capture and no move by a man.
inline constexpr int idle_plies_to_draw = 80;

/// From 1 on b8 to 32 on g1.
constexpr int number_of(Square square) {
  return 4 * (7 - rank_of(square)) + file_of(square) / 2 + 1;
}
constexpr Square square_numbered(int number) {
  const int rank = 7 - (number - 1) / 4;
  return chess::make_square(2 * ((number - 1) % 4) + rank % 2, rank);
}

/// A move, with the pieces that it takes.
struct Play {
  Move move = Move::none();
  Bitboard captured;
};

struct Position {
  [[nodiscard]] static constexpr Position initial() {
    const auto rows = [](int first) {
      return dark_squares &
             (Bitboard::rank(first) | Bitboard::rank(first + 1) | Bitboard::rank(first + 2));
    };
    return {.pieces = {rows(0), rows(5)}};
  }

  [[nodiscard]] Bitboard own() const { return pieces[side_to_move]; }
  [[nodiscard]] Bitboard enemy() const { return pieces[~side_to_move]; }
  [[nodiscard]] Bitboard occupied() const { return pieces[Color::white] | pieces[Color::black]; }
  [[nodiscard]] Bitboard empty() const { return dark_squares ^ occupied(); }
  [[nodiscard]] bool is_ending_of_kings() const {
    return kings == occupied() && kings.count() <= 5;
  }
  [[nodiscard]] chess::Placement placement() const;
  /// `square` must be dark and empty.
  void put(chess::Piece piece, Square square) {
    pieces[color_of(piece)] |= Bitboard(square);
    if (type_of(piece) == chess::checkers_king) kings |= Bitboard(square);
  }

  [[nodiscard]] Key key() const {
    const auto mixed = [](Key bits) {
      bits *= chess::golden_ratio;
      return bits ^ bits >> 32;
    };
    // The light squares' bits are free to hold a second set.
    const Key men = pieces[Color::white].bits() | std::rotl(pieces[Color::black].bits(), 8);
    return mixed(mixed(mixed(mixed(men)) + 2 * kings.bits() + static_cast<Key>(side_to_move)));
  }

  [[nodiscard]] chess::MoveList legal_moves() const;
  // The move given to the next three functions must be legal.
  [[nodiscard]] Position after(Move move) const;
  [[nodiscard]] Position after(const Play& play) const {
    const Bitboard from(play.move.from());
    const Bitboard to(play.move.to());
    const bool by_king = (kings & from).any();
    Position next = *this;
    next.pieces[side_to_move] ^= from ^ to;
    next.pieces[~side_to_move] ^= play.captured;
    next.kings = (kings & ~from & ~play.captured) | (by_king ? to : to & back_rank(~side_to_move));
    next.side_to_move = ~side_to_move;
    next.idle_plies = by_king && play.captured.empty() ? idle_plies + 1 : 0;
    return next;
  }
  /// The square that the piece leaves, and each that it lands on.
  [[nodiscard]] std::vector<Square> route_of(Move move) const;
  [[nodiscard]] bool must_capture() const;

  chess::ByColor<Bitboard> pieces;
  Bitboard kings;
  Color side_to_move = Color::black;
  int idle_plies = 0;
};

}  // namespace ajeeb::checkers
