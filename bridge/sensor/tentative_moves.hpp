// Moves that look complete on the board, but that the player may not have finished.
#pragma once

#include <chrono>

#include "bridge/sensor/verdict.hpp"

namespace ajeeb::sensor {

/// How long a player may take to fetch the second piece of a move, or of a result's signal.
inline constexpr std::chrono::milliseconds longest_reach{10'000};

/// If the last move of `played` may be the first half of castling, the layout after that castling.
[[nodiscard]] std::optional<Layout> castling_begun_in(const games::Game& played);

/// If the verdict's last move may not be finished, sets its wait, and the notice and the choices to
/// offer meanwhile. `played` is the position after the verdict's moves.
void wait_if_tentative(Verdict& verdict, const games::Game& played, const Reading& reading,
                       const Situation& situation);

/// A pawn that has been promoted, or a man that has been crowned.
struct Promotion {
  Square square;
  Layout with_pawn;  ///< The board after the move, if the pawn has not been exchanged.
};

/// The promotion in the moves that lead from `before` to `after`, if there is one.
[[nodiscard]] std::optional<Promotion> find_promotion(const Layout& before, const Layout& after);

/// A copy of `reading` in which a pawn that is recognised on its last rank is a queen. Returns
/// nothing if there is no such pawn, apart from those that are already `believed` to stand there.
[[nodiscard]] std::optional<Reading> with_pawn_as_queen(Reading reading, const Layout& believed);

}  // namespace ajeeb::sensor
