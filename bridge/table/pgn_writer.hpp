#pragma once

#include <string>

#include "bridge/table/game.hpp"

namespace ajeeb::table {

/// In PGN's export format, which is PDN's too. `more` may fill in the seven standard tags, or add
/// others.
[[nodiscard]] std::string to_pgn(const Game& game, Tags more = {});

}  // namespace ajeeb::table
