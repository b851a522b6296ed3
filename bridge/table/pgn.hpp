#pragma once

#include "bridge/table/game.hpp"
#include "bridge/table/pgn_reader.hpp"

namespace ajeeb::table {

/// Plays the moves through. `format` is the extension of the file, if there is one. Throws
/// InputError with the line.
[[nodiscard]] std::unique_ptr<Game> to_game(const PgnGame& pgn, std::string_view format = "");

}  // namespace ajeeb::table
