#pragma once

#include <string>
#include <vector>

#include "engine/chess/position.hpp"

namespace ajeeb::cli {

/// The positions of an EPD file, or the last one of each game in a file named .pgn. KQkq may stand
/// for the rooks of Chess960. Throws InputError.
[[nodiscard]] std::vector<chess::Position> read_opening_book(const std::string& file);

}  // namespace ajeeb::cli
