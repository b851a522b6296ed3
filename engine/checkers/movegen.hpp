#pragma once

#include <span>

#include "engine/checkers/position.hpp"

namespace ajeeb::checkers {

/// Shifts every square by one diagonal step. No mask is needed: a square that leaves the side of
/// the board wraps to a light square, where no piece can stand.
constexpr Bitboard along(Bitboard squares, int step) {
  return Bitboard(step > 0 ? squares.bits() << step : squares.bits() >> -step);
}

/// Calls `visit(left, right, pieces)` with the two steps up the board and the pieces of `side` that
/// may take them, and then likewise down the board.
template <class Visit>
void for_each_direction(const Position& position, Color side, Visit visit) {
  const Bitboard all = position.pieces[side];
  const Bitboard kings = all & position.kings;
  if (const Bitboard up = side == Color::white ? all : kings; up.any()) visit(7, 9, up);
  if (const Bitboard down = side == Color::black ? all : kings; down.any()) visit(-9, -7, down);
}

/// The squares from which a piece could jump in the direction of `step`.
constexpr Bitboard jump_origins(Bitboard enemy, Bitboard empty, int step) {
  return along(along(empty, -step) & enemy, -step);
}

/// The pieces of `side` that could capture, were it their move.
inline Bitboard jumpers(const Position& position, Color side) {
  const Bitboard enemy = position.pieces[~side];
  Bitboard found;
  for_each_direction(position, side, [&](int left, int right, Bitboard pieces) {
    found |= pieces & (jump_origins(enemy, position.empty(), left) |
                       jump_origins(enemy, position.empty(), right));
  });
  return found;
}

/// Counts the moves that capture nothing, even if a compulsory capture forbids them.
inline int count_steps(const Position& position) {
  int count = 0;
  for_each_direction(position, position.side_to_move, [&](int left, int right, Bitboard pieces) {
    count += (along(pieces, left) & position.empty()).count() +
             (along(pieces, right) & position.empty()).count();
  });
  return count;
}

/// Follows every chain of jumps by one piece to its end, and calls `visit(play, route)`. A man that
/// reaches the far row has no jump left, so crowning ends its move.
template <class Visit>
class JumpGenerator {
 public:
  JumpGenerator(const Position& position, Square from, Visit& visit)
      : enemy_(position.enemy()),
        empty_(position.empty() | Bitboard(from)),
        visit_(visit),
        route_{from} {
    const bool king = position.kings.contains(from);
    if (king || position.side_to_move == Color::white) up_ = Bitboard::all();
    if (king || position.side_to_move == Color::black) down_ = Bitboard::all();
    extend(0, landings(from, Bitboard()), Bitboard());
  }

 private:
  [[nodiscard]] Bitboard landings(Square from, Bitboard captured) const {
    const auto beyond = [&](int step) {
      return along(along(Bitboard(from), step) & (enemy_ ^ captured), step);
    };
    return (((beyond(7) | beyond(9)) & up_) | ((beyond(-7) | beyond(-9)) & down_)) & empty_;
  }

  void extend(std::size_t jumps, Bitboard choices, Bitboard captured) {
    for (const Square to : choices) {
      const Bitboard taken =
          captured | Bitboard(to + (static_cast<int>(route_[jumps]) - static_cast<int>(to)) / 2);
      route_[jumps + 1] = to;
      if (const Bitboard next = landings(to, taken); next.any()) {
        extend(jumps + 1, next, taken);
      } else {
        visit_(Play{Move::along(route_[0], to, routes_++), taken},
               std::span(route_).first(jumps + 2));
      }
    }
  }

  /// A piece can reach only the inner squares of every other row.
  static constexpr std::size_t most_jumps = 9;

  const Bitboard enemy_;
  const Bitboard empty_;
  Bitboard up_;  ///< All squares if it may jump that way, and otherwise none.
  Bitboard down_;
  Visit& visit_;
  std::array<Square, most_jumps + 1> route_;
  unsigned routes_ = 0;
};

/// Calls `visit(play)` for each legal move. Captures are compulsory.
template <class Visit>
void for_each_play(const Position& position, Visit visit) {
  if (const Bitboard able = jumpers(position, position.side_to_move); able.any()) {
    auto without_route = [&](const Play& play, std::span<const Square>) { visit(play); };
    for (const Square from : able) JumpGenerator(position, from, without_route);
    return;
  }
  // The end of a loop is hard to predict, so both directions share one loop. A step to the right is
  // marked on the light square to the left of its destination.
  for_each_direction(position, position.side_to_move, [&](int left, int right, Bitboard pieces) {
    const Bitboard empty = position.empty();
    for (const Square mark :
         (along(pieces, left) & empty) | along(along(pieces, right) & empty, -1)) {
      const int rightwards = static_cast<int>(chess::light_squares.contains(mark));
      visit(Play{Move(mark - (left + rightwards), mark + rightwards), Bitboard()});
    }
  });
}

}  // namespace ajeeb::checkers
