// The tags that say who played a game, where and when, and how it was said to end.
#pragma once

#include "bridge/games/descriptions.hpp"
#include "engine/pgn/main_line.hpp"

namespace ajeeb::games {

inline constexpr const char* result_tag = "Result";

// The values that a roster's Result may have.
inline constexpr std::string_view first_side_wins = "1-0";
inline constexpr std::string_view second_side_wins = "0-1";
inline constexpr std::string_view drawn_score = "1/2-1/2";
using pgn::double_forfeit;

/// Those of `tags` that belong in a roster and have a known value, with their names and the result
/// spelt as PGN has them.
[[nodiscard]] Tags roster_in(const Tags& tags);

/// Removes the result, and whatever else is true only of the moves as they were recorded.
void forget_outcome(Tags& roster);

}  // namespace ajeeb::games
