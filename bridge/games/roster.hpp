// The tags that say who played a game, where and when, and how it was said to end.
#pragma once

#include "bridge/games/game.hpp"

namespace ajeeb::games {

inline constexpr const char* result_tag = "Result";

// The values that a roster's Result may have.
inline constexpr std::string_view first_side_wins = "1-0";
inline constexpr std::string_view second_side_wins = "0-1";
inline constexpr std::string_view drawn_score = "1/2-1/2";
using pgn::double_forfeit;

/// Today's local date, as the value of a Date tag.
[[nodiscard]] std::string date_today();

/// Those of `tags` that belong in a roster and have a known value, with their names and the result
/// spelt as PGN has them.
[[nodiscard]] Tags roster_in(const Tags& tags);

/// Whether its record says that it is played on a server, and it has not ended. Any help with such
/// a game is against fair play.
[[nodiscard]] bool is_running_on_server(const Game& game);

/// If the moves so far allow a draw to be claimed, notes that nobody claimed it, so that the game
/// goes on or can have another result.
void pass_over_claim(Game& game);

/// Removes the result, and whatever else is true only of the moves as they were recorded.
void forget_outcome(Tags& roster);

}  // namespace ajeeb::games
