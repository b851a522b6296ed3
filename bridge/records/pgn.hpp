#pragma once

#include "bridge/games/game.hpp"
#include "engine/pgn/reader.hpp"

namespace ajeeb::records {

using pgn::PgnGame;
using pgn::PgnReader;

/// Plays the moves through. `format` is the extension of the file, if there is one. Throws
/// InputError, whose message gives the line number.
[[nodiscard]] std::unique_ptr<games::Game> to_game(const PgnGame& pgn,
                                                   std::string_view format = "");

}  // namespace ajeeb::records
