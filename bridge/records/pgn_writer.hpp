#pragma once

#include <string>

#include "bridge/games/game.hpp"

namespace ajeeb::records {

/// In PGN's export format, or as PDN 3.0. `more` gives any tags that neither the
/// game nor its roster has.
[[nodiscard]] std::string to_pgn(const games::Game& game, games::Tags more = {});

}  // namespace ajeeb::records
