#pragma once

#include "engine/chess/game.hpp"
#include "engine/pgn/reader.hpp"

namespace ajeeb::pgn {

/// Plays the main line of a game of chess or Chess960. Throws InputError with the line.
[[nodiscard]] chess::Game play_main_line(const PgnGame& written);

}  // namespace ajeeb::pgn
