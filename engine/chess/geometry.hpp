#pragma once

// Attack and ray tables for the empty board, computed at compile time.

#include "engine/chess/bitboard.hpp"

namespace ajeeb::chess {

struct Offset {
  int files, ranks;
};
using Directions = std::array<Offset, 4>;

inline constexpr Directions diagonal_directions = {{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
inline constexpr Directions straight_directions = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The squares from `from` onwards in one direction, up to and including the first blocker.
constexpr Bitboard ray(Square from, Offset step, Bitboard blockers) {
  Bitboard squares;
  int file = file_of(from) + step.files;
  int rank = rank_of(from) + step.ranks;
  for (; on_board(file, rank) && (squares & blockers).empty();
       file += step.files, rank += step.ranks) {
    squares |= Bitboard(make_square(file, rank));
  }
  return squares;
}

/// This is slow, and serves to fill the tables.
constexpr Bitboard rays(Square from, const Directions& directions, Bitboard blockers) {
  Bitboard squares;
  for (const Offset step : directions) squares |= ray(from, step, blockers);
  return squares;
}

template <class Function>
constexpr auto tabulate(Function of_square) {
  BySquare<decltype(of_square(Square::a1))> table{};
  for (const Square square : all_squares) table[square] = of_square(square);
  return table;
}

inline constexpr auto diagonal_rays =
    tabulate([](Square from) { return rays(from, diagonal_directions, {}); });

inline constexpr auto straight_rays =
    tabulate([](Square from) { return rays(from, straight_directions, {}); });

inline constexpr auto king_attacks = tabulate([](Square from) {
  return rays(from, diagonal_directions, all_squares) |
         rays(from, straight_directions, all_squares);
});

inline constexpr auto knight_attacks = tabulate([](Square from) {
  return rays(from, {{{1, 2}, {2, 1}, {2, -1}, {1, -2}}}, all_squares) |
         rays(from, {{{-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}}}, all_squares);
});

template <Color Side>
constexpr Bitboard attacks_of_pawns(Bitboard pawns) {
  return pawns.shifted<forward(Side) - 1>() | pawns.shifted<forward(Side) + 1>();
}

inline constexpr ByColor<BySquare<Bitboard>> pawn_attacks = {
    tabulate([](Square from) { return attacks_of_pawns<Color::white>(Bitboard(from)); }),
    tabulate([](Square from) { return attacks_of_pawns<Color::black>(Bitboard(from)); })};

/// `between[a][b]`: the squares strictly between two squares on a line, and none otherwise.
extern const BySquare<BySquare<Bitboard>> between;

}  // namespace ajeeb::chess
