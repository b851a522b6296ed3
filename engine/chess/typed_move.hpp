#pragma once

#include <string_view>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

/// Reads a chess move as people type it, in any letter case: e2-e4, E2 E4, nf3, 0-0 or e7-e8=N.
/// Throws InputError with a reason that a player can understand.
[[nodiscard]] Move read_typed_move(const Position& position, std::string_view typed);

/// Reads a move from a file or a program, where letter case matters and a promotion must name its
/// piece. Throws InputError.
[[nodiscard]] Move read_written_move(const Position& position, std::string_view written);

}  // namespace ajeeb::chess
