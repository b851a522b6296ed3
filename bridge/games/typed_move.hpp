#pragma once

#include <string_view>

#include "engine/chess/position.hpp"

namespace ajeeb::games {

/// A chess move as people type it, in any case: e2-e4, E2 E4, nf3, 0-0, e7-e8=N. Throws InputError,
/// with the reason in a player's words.
[[nodiscard]] chess::Move read_typed_move(const chess::Position& position, std::string_view typed);

/// As a file or a program has it, where case counts and a promotion is written in full. Throws
/// likewise.
[[nodiscard]] chess::Move read_written_move(const chess::Position& position,
                                            std::string_view written);

}  // namespace ajeeb::games
