#include "bridge/sensor/result_signal.hpp"

#include <algorithm>

#include "bridge/sensor/tracker.hpp"

namespace ajeeb::sensor {
namespace {

using chess::Color;

constexpr Bitboard centre_squares =
    Bitboard(Square::d4) | Bitboard(Square::e4) | Bitboard(Square::d5) | Bitboard(Square::e5);

Bitboard kings_in(const Layout& layout) {
  return squares_where(occupied(layout), [&](Square square) {
    return type_of(layout[square]) == chess::PieceType::king;
  });
}

// The signal does not say how the game ended, so it is recorded as the most usual way.
games::Ending ending_signalled_on(Bitboard kings) {
  const int on_light_squares = (kings & chess::light_squares).count();
  if (on_light_squares == 1) return {games::Ending::Reason::agreement};
  return games::Ending::resignation_of(on_light_squares == 2 ? Color::black : Color::white);
}

/// `position` with the kings on those squares. Each piece that was in their way goes to a square on
/// which the reading has found such a piece, or else off the board.
Layout with_kings_on(const chess::ByColor<Square>& squares, const Layout& position,
                     const Reading& reading) {
  Layout layout = position;
  for (const Square square : kings_in(position)) layout[square] = Piece::none;
  std::vector<Piece> displaced;
  for (const Color side : chess::colors) {
    const Piece piece =
        std::exchange(layout[squares[side]], make_piece(side, chess::PieceType::king));
    if (piece != Piece::none) displaced.push_back(piece);
  }
  for (const Square square : ~occupied(layout) & ~kings_in(position)) {
    const SquareEvidence& evidence = reading.squares[square];
    const auto found = std::ranges::find_if(displaced, [&](Piece piece) {
      return evidence.empty >= contradiction && evidence.cost_of(piece) < contradiction;
    });
    if (found == displaced.end()) continue;
    layout[square] = *found;
    displaced.erase(found);
  }
  return layout;
}

}  // namespace

std::optional<ResultSignal> find_result_signal(const Reading& reading, const Layout& last_seen,
                                               const Layout& position, const Layout& rival) {
  const Bitboard kings = kings_in(position);
  if (kings.count() != 2 || ((kings | centre_squares) & reading.hidden()).any())
    return std::nullopt;

  std::vector<ResultSignal> signals;
  for (const Square white : centre_squares) {
    for (const Square black : centre_squares ^ Bitboard(white)) {
      signals.push_back({ending_signalled_on(Bitboard(white) | Bitboard(black)),
                         with_kings_on({white, black}, position, reading)});
    }
  }
  const auto cost = [&](const ResultSignal& signal) {
    return reading.cost_of(last_seen, signal.layout);
  };
  const ResultSignal best = std::ranges::min(signals, {}, cost);
  const Cost limit = cost(best) + sure_margin;
  const bool is_ambiguous = std::ranges::any_of(signals, [&](const ResultSignal& other) {
    return other.ending != best.ending && cost(other) < limit;
  });
  if (is_ambiguous || reading.cost_of(last_seen, rival) < limit ||
      reading.contradictions(last_seen, best.layout).any())
    return std::nullopt;
  return best;
}

Bitboard kings_brought_to_centre(const Layout& before, const Layout& after) {
  return arrivals(before, after) & kings_in(after) & centre_squares;
}

bool may_be_king_in_centre(Bitboard wrong, const Layout& position) {
  return wrong.count() == 2 && (wrong & kings_in(position)).any() &&
         (wrong & centre_squares & ~occupied(position)).any();
}

bool is_part_of(const ResultSignal& signal, const Layout& before, const Layout& after) {
  const Bitboard brought = kings_brought_to_centre(before, after);
  return brought.any() && (brought & differences(after, signal.layout)).empty();
}

}  // namespace ajeeb::sensor
