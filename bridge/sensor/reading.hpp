// What a sensor reports: evidence about each square, and never a move.
#pragma once

#include "bridge/games/layout.hpp"
#include "engine/chess/bitboard.hpp"

namespace ajeeb::sensor {

using chess::Bitboard;
using chess::Piece;
using chess::Square;
using games::Layout;

/// How unlikely something is, as a negative natural logarithm. Costs add up.
using Cost = float;
/// The most that one square's evidence can say.
inline constexpr Cost certain = 12;
/// Evidence that costs this much is taken to rule a thing out.
inline constexpr Cost contradiction = 5;

/// As it is made, it says nothing.
struct SquareEvidence {
  // What it costs to suppose that the square is empty, or holds a piece of that side.
  Cost empty = 0;
  Cost white = 0;
  Cost black = 0;
  Piece piece = Piece::none;  ///< From a sensor that tells pieces apart.

  // What it costs to suppose that its piece has, or has not, changed since the reading before. With
  // occupancy alone, only this shows which piece was captured.
  Cost if_changed = 0;
  Cost if_unchanged = 0;

  /// The sensor cannot see it well enough to rule anything out, or to say whether it has changed.
  bool hidden = false;

  [[nodiscard]] Cost cost_of(Piece supposed) const;
  /// The same, where the square held `before` at the reading before.
  [[nodiscard]] Cost cost_of(Piece before, Piece supposed) const;
  /// A FEN letter if the piece is known, or else 'w' or 'x' for a white or black piece, 'o' for a
  /// piece of either side, '.' for none, and '?' if it is hidden.
  [[nodiscard]] char symbol() const;
};

/// The board at rest.
struct Reading {
  chess::BySquare<SquareEvidence> squares{};

  /// A reading that tells the same as this one and then `next`.
  [[nodiscard]] Reading followed_by(const Reading& next) const;
  /// This reading, as if it were taken again with nothing touched.
  [[nodiscard]] Reading repeated() const;

  [[nodiscard]] Cost cost_of(const Layout& before, const Layout& supposed) const;
  /// The squares that rule out a change from `before` to `supposed`.
  [[nodiscard]] Bitboard contradictions(const Layout& before, const Layout& supposed) const;
  /// The squares that `supposed` leaves as they were, but which have changed and no longer quite
  /// fit: a piece has fallen over, stands on a line, or is of nearly its square's colour.
  [[nodiscard]] Bitboard disturbances(const Layout& before, const Layout& supposed) const;
  [[nodiscard]] Bitboard hidden() const;
  /// The squares that something has come to lie on, if only in part.
  [[nodiscard]] Bitboard newly_covered() const;
  /// Each square's symbol, from a1 to h8.
  [[nodiscard]] std::string symbols() const;
};

[[nodiscard]] Bitboard differences(const Layout& one, const Layout& other);
[[nodiscard]] inline Bitboard occupied(const Layout& layout) {
  return differences(layout, chess::empty_placement);
}
/// The squares that a piece has come to.
[[nodiscard]] inline Bitboard arrivals(const Layout& before, const Layout& after) {
  return differences(before, after) & occupied(after);
}
/// The squares that share a side with any of these.
[[nodiscard]] inline Bitboard neighbours(Bitboard squares) {
  return squares.shifted<1>() | squares.shifted<-1>() | squares.shifted<8>() |
         squares.shifted<-8>();
}

}  // namespace ajeeb::sensor
