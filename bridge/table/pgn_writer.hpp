#pragma once

#include <string>

#include "bridge/table/game.hpp"

namespace ajeeb::table {

/// In PGN's export format, or as PDN 3.0. `more` gives any tags that neither the
/// game nor its roster has.
[[nodiscard]] std::string to_pgn(const Game& game, Tags more = {});

}  // namespace ajeeb::table
