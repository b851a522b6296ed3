#pragma once

#include "bridge/games/game.hpp"
#include "bridge/records/pgn_reader.hpp"

namespace ajeeb::records {

/// Plays the moves through. `format` is the extension of the file, if there is one. Throws
/// InputError with the line.
[[nodiscard]] std::unique_ptr<games::Game> to_game(const PgnGame& pgn,
                                                   std::string_view format = "");

}  // namespace ajeeb::records
