#pragma once

#include <span>

#include "bridge/games/game.hpp"
#include "engine/pgn/main_line.hpp"

namespace ajeeb::records {

/// Words that a book puts after the last move, such as "resigns" or "draw agreed".
struct ClosingWords {
  std::optional<games::Result> result;  ///< Nothing if they leave that to the moves.
};

/// Nothing unless `words` are such a phrase from first to last. `to_move` is the side whose move
/// they stand in place of.
[[nodiscard]] std::optional<ClosingWords> read_closing_words(std::span<const pgn::SourceText> words,
                                                             games::Side to_move);

}  // namespace ajeeb::records
