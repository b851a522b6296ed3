#pragma once

#include "bridge/table/game.hpp"

namespace ajeeb::table {

// Both throw InputError.

/// The first game of a file has the index 1.
[[nodiscard]] std::unique_ptr<Game> read_game(const std::string& file, int index);
/// Keeps whatever the file holds.
void append_game(const std::string& file, const std::string& pgn);

}  // namespace ajeeb::table
