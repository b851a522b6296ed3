#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/chess/types.hpp"

namespace ajeeb::chess {

/// A move in 16 bits. Castling is held as the king taking its own rook, which serves Chess960 too.
class Move {
 public:
  enum class Kind : std::uint8_t { normal, promotion, en_passant, castling };

  /// Leaves the bits uninitialised, so that a move list is free to construct. `Move{}` is
  /// `Move::none()`.
  Move() = default;
  constexpr Move(Square from, Square to, Kind kind = Kind::normal,
                 PieceType promotion = PieceType::knight)
      : bits_(static_cast<std::uint16_t>(static_cast<int>(from) | static_cast<int>(to) << 6 |
                                         static_cast<int>(kind) << 12 |
                                         (static_cast<int>(promotion) - 1) << 14)) {}

  /// A move of checkers, where `route` (below 16) tells apart the jumps from one square.
  static constexpr Move along(Square from, Square to, unsigned route) {
    Move move(from, to);
    move.bits_ |= static_cast<std::uint16_t>(route << 12);
    return move;
  }
  static constexpr Move none() { return {Square::a1, Square::a1}; }

  [[nodiscard]] constexpr Square from() const { return static_cast<Square>(bits_ & 63); }
  [[nodiscard]] constexpr Square to() const { return static_cast<Square>(bits_ >> 6 & 63); }
  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 12 & 3); }
  [[nodiscard]] constexpr PieceType promotion() const {
    return static_cast<PieceType>((bits_ >> 14) + 1);
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_;
};

/// Where the two pieces end when a king castles with a rook.
struct CastlingSquares {
  Square king, rook;
};

constexpr CastlingSquares castling_squares(Square king, Square rook) {
  const int rank = rank_of(king);
  return rook > king ? CastlingSquares{make_square(6, rank), make_square(5, rank)}
                     : CastlingSquares{make_square(2, rank), make_square(3, rank)};
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first `size_` moves are read.
class MoveList {
 public:
  /// Positions need not be reachable in play: a king and fifteen queens have fewer than this.
  static constexpr std::size_t capacity = 8 + 2 + 15 * 27;

  void push_back(Move move) { moves_[size_++] = move; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
  Move& operator[](std::size_t index) { return moves_[index]; }
  Move operator[](std::size_t index) const { return moves_[index]; }

 private:
  std::array<Move, capacity> moves_;
  std::size_t size_ = 0;
};

}  // namespace ajeeb::chess
