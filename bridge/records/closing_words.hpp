#pragma once

#include <span>

#include "bridge/games/game.hpp"
#include "engine/pgn/main_line.hpp"

namespace ajeeb::records {

/// Words that a book puts after the last move, such as "resigns" or "draw agreed".
struct ClosingWords {
  std::optional<games::Result> result;  ///< Empty if the final position decides it.
};

/// Empty unless all of `words` together form such a phrase. `to_move` is the side whose turn it
/// was.
[[nodiscard]] std::optional<ClosingWords> read_closing_words(std::span<const pgn::SourceText> words,
                                                             games::Side to_move);

}  // namespace ajeeb::records
