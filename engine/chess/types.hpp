#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ajeeb::chess {

enum class Color : std::uint8_t { white, black };

enum class PieceType : std::uint8_t { pawn, knight, bishop, rook, queen, king };
/// Checkers shares the board, so a `Placement` can hold its pieces. No position of chess does.
inline constexpr PieceType checkers_man{6};
inline constexpr PieceType checkers_king{7};

/// A type and a colour; see `make_piece`.
enum class Piece : std::uint8_t { none = 16 };

// clang-format off
enum class Square : std::uint8_t {
  a1, b1, c1, d1, e1, f1, g1, h1,
  a2, b2, c2, d2, e2, f2, g2, h2,
  a3, b3, c3, d3, e3, f3, g3, h3,
  a4, b4, c4, d4, e4, f4, g4, h4,
  a5, b5, c5, d5, e5, f5, g5, h5,
  a6, b6, c6, d6, e6, f6, g6, h6,
  a7, b7, c7, d7, e7, f7, g7, h7,
  a8, b8, c8, d8, e8, f8, g8, h8,
  none
};
// clang-format on

/// An array that only its own enumeration can index.
template <class Key, class T, std::size_t Size>
struct EnumArray {
  std::array<T, Size> values;

  constexpr T& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const EnumArray& other) const { return values == other.values; }
};

template <class T>
using ByColor = EnumArray<Color, T, 2>;
template <class T>
using ByPieceType = EnumArray<PieceType, T, 6>;
template <class T>
using ByPiece = EnumArray<Piece, T, 12>;
template <class T>
using BySquare = EnumArray<Square, T, 64>;

inline constexpr std::array colors = {Color::white, Color::black};
inline constexpr std::array piece_types = {PieceType::pawn, PieceType::knight, PieceType::bishop,
                                           PieceType::rook, PieceType::queen,  PieceType::king};

constexpr Color operator~(Color color) {
  return color == Color::white ? Color::black : Color::white;
}

constexpr Piece make_piece(Color color, PieceType type) {
  return static_cast<Piece>(static_cast<int>(type) * 2 + static_cast<int>(color));
}
constexpr Color color_of(Piece piece) { return static_cast<Color>(static_cast<int>(piece) & 1); }
constexpr PieceType type_of(Piece piece) {
  return static_cast<PieceType>(static_cast<int>(piece) >> 1);
}

constexpr bool is_checker(Piece piece) {
  return type_of(piece) == checkers_man || type_of(piece) == checkers_king;
}

/// Files and ranks count from 0.
constexpr Square make_square(int file, int rank) { return static_cast<Square>(rank * 8 + file); }
constexpr int file_of(Square square) { return static_cast<int>(square) & 7; }
constexpr int rank_of(Square square) { return static_cast<int>(square) >> 3; }
constexpr bool on_board(int file, int rank) {
  return file >= 0 && file < 8 && rank >= 0 && rank < 8;
}
constexpr Square operator+(Square square, int step) {
  return static_cast<Square>(static_cast<int>(square) + step);
}
constexpr Square operator-(Square square, int step) { return square + -step; }

/// In a king's steps.
constexpr int distance(Square a, Square b) {
  return std::max({file_of(a) - file_of(b), file_of(b) - file_of(a), rank_of(a) - rank_of(b),
                   rank_of(b) - rank_of(a)});
}

/// `rank` counted from that colour's own side of the board.
constexpr int relative_rank(Color color, int rank) {
  return color == Color::white ? rank : 7 - rank;
}
/// The distance of a file or rank from the nearer edge, from 0 to 3.
constexpr int edge_distance(int line) { return line < 4 ? line : 7 - line; }
/// The step from a square to the one in front of it.
constexpr int forward(Color color) { return color == Color::white ? 8 : -8; }

/// What stands on each square.
using Placement = BySquare<Piece>;

inline constexpr Placement empty_placement = [] {
  Placement placement{};
  placement.values.fill(Piece::none);
  return placement;
}();

[[nodiscard]] std::string name_of(Square square);
[[nodiscard]] std::string name_of(Color color);
[[nodiscard]] std::string name_of(PieceType type);
/// "white queen"
[[nodiscard]] std::string name_of(Piece piece);
/// As in FEN: capitals for White. Checkers have M for a man and D (dame) for a king.
[[nodiscard]] char letter_of(Piece piece);
/// Accepts only the letters of chess pieces.
[[nodiscard]] std::optional<Piece> parse_piece(char letter);
[[nodiscard]] std::optional<Piece> parse_any_piece(char letter);
/// "e4" or "E4".
[[nodiscard]] std::optional<Square> parse_square(std::string_view name);

}  // namespace ajeeb::chess
