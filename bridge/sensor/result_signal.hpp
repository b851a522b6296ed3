// Players signal the result by putting both kings on the four centre squares, as DGT's e-boards ask
// them to: both on light squares for 1-0, both on dark squares for 0-1, and one on each for a draw.
// The kings are then next to each other, so no game of chess has that position.
#pragma once

#include "bridge/games/game.hpp"
#include "bridge/sensor/reading.hpp"

namespace ajeeb::sensor {

struct ResultSignal {
  games::Ending ending;
  Layout layout;  ///< The board with the kings in the centre.
};

/// The signal that `reading` shows, if the kings have been moved to the centre from `position`. A
/// piece that was in their way may have been taken off, or put on any empty square. The reading
/// tells what has changed since `last_seen`. The signal must match it clearly better than any other
/// result does, and better than `rival`, which is the best explanation by legal moves.
[[nodiscard]] std::optional<ResultSignal> find_result_signal(const Reading& reading,
                                                             const Layout& last_seen,
                                                             const Layout& position,
                                                             const Layout& rival);

/// The centre square that a king has come to, if any. That may be the first half of a signal.
[[nodiscard]] Bitboard kings_brought_to_centre(const Layout& before, const Layout& after);

/// Whether the squares that are `wrong` in `position` are those of a king's jump to the centre.
[[nodiscard]] bool may_be_king_in_centre(Bitboard wrong, const Layout& position);

/// Whether the move from `before` to `after` brought a king to the square that it has in `signal`.
[[nodiscard]] bool is_part_of(const ResultSignal& signal, const Layout& before,
                              const Layout& after);

}  // namespace ajeeb::sensor
