#include "bridge/sensor/reading.hpp"

#include <algorithm>

namespace ajeeb::sensor {

Cost SquareEvidence::cost_of(Piece supposed) const {
  if (supposed == Piece::none) return empty;
  // On a board that identifies chess pieces, any of them may stand in for a checker.
  if (piece != Piece::none && piece != supposed && !is_checker(supposed)) return 2 * certain;
  return color_of(supposed) == chess::Color::white ? white : black;
}

Cost SquareEvidence::cost_of(Piece before, Piece supposed) const {
  if (hidden) return cost_of(supposed);
  if (before == supposed) return cost_of(supposed) + if_unchanged;
  // If the square clearly no longer holds its old piece, it has changed, even if that was not seen.
  return cost_of(supposed) + (cost_of(before) >= contradiction ? 0 : if_changed);
}

char SquareEvidence::symbol() const {
  if (hidden) return '?';
  if (piece != Piece::none) return letter_of(piece);
  if (empty <= std::min(white, black)) return '.';
  if (std::abs(white - black) < 1) return 'o';
  return white < black ? 'w' : 'x';
}

Reading Reading::followed_by(const Reading& next) const {
  Reading both = next;
  for (const Square square : chess::all_squares) {
    const SquareEvidence& first = squares[square];
    SquareEvidence& second = both.squares[square];
    second.if_changed = std::min(first.if_changed, second.if_changed);
    second.if_unchanged = std::max(first.if_unchanged, second.if_unchanged);
  }
  return both;
}

Reading Reading::repeated() const {
  Reading again = *this;
  for (SquareEvidence& evidence : again.squares.values) {
    evidence.if_changed = certain;
    evidence.if_unchanged = 0;
  }
  return again;
}

Cost Reading::cost_of(const Layout& before, const Layout& supposed) const {
  Cost sum = 0;
  for (const Square square : chess::all_squares)
    sum += squares[square].cost_of(before[square], supposed[square]);
  return sum;
}

Bitboard Reading::contradictions(const Layout& before, const Layout& supposed) const {
  return squares_where(chess::all_squares, [&](Square square) {
    // A piece may be adjusted, so a touch alone rules nothing out.
    if (before[square] == supposed[square])
      return squares[square].cost_of(supposed[square]) >= contradiction;
    return squares[square].cost_of(before[square], supposed[square]) >= contradiction;
  });
}

Bitboard Reading::disturbances(const Layout& before, const Layout& supposed) const {
  // The top of a tall piece that has just been put down covers a part of the next square.
  const Bitboard overhung = neighbours(arrivals(before, supposed)) & ~occupied(supposed);
  const Bitboard unmoved = ~differences(before, supposed);
  const Bitboard found = squares_where(unmoved & ~overhung & ~hidden(), [&](Square square) {
    return squares[square].if_changed < 1 && squares[square].cost_of(supposed[square]) >= 1;
  });
  // What lies on an empty square may be the top of the piece beside it.
  return found |
         (neighbours(found & ~occupied(supposed)) & unmoved & occupied(supposed) & newly_covered());
}

Bitboard Reading::hidden() const {
  return squares_where(chess::all_squares, [&](Square square) { return squares[square].hidden; });
}

Bitboard Reading::newly_covered() const {
  return squares_where(~hidden(), [&](Square square) {
    return squares[square].empty >= 1 && squares[square].if_changed < 1;
  });
}

std::string Reading::symbols() const {
  std::string text;
  for (const SquareEvidence& evidence : squares.values) text += evidence.symbol();
  return text;
}

}  // namespace ajeeb::sensor
