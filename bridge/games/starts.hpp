// Positions that a game may begin from, as FENs.
#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

/// A position that someone has drawn. A king and rook that stand at home may castle. Throws
/// InputError if that game cannot begin there.
[[nodiscard]] std::string drawn_start(const std::string& kind, const Snapshot& drawn);

}  // namespace ajeeb::games
