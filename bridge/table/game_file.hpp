#pragma once

#include "bridge/table/game.hpp"

namespace ajeeb::table {

// Each throws InputError. The first game of a file has the index 1.

/// From the bytes of a PGN or PDN file that is called `name`.
[[nodiscard]] std::unique_ptr<Game> parse_game(const std::string& name, std::string bytes,
                                               int index);
[[nodiscard]] std::unique_ptr<Game> read_game(const std::string& file, int index);
/// Keeps whatever the file holds.
void append_game(const std::string& file, const std::string& pgn);

}  // namespace ajeeb::table
