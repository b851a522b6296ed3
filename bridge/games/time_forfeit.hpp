#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// The ending when the side to move runs out of time. It loses, but the game is drawn if the other
/// side could not win by any series of legal moves (FIDE Laws, article 6.9).
[[nodiscard]] Ending time_forfeit(const Game& game);

}  // namespace ajeeb::games
