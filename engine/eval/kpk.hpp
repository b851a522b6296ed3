#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::eval {

/// Whether the side with the pawn wins. `position` must have two kings, one pawn and nothing else.
[[nodiscard]] bool pawn_wins(const chess::Position& position);

}  // namespace ajeeb::eval
