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

/// Returns the tags that belong in a roster and have a known value. Their names and the result are
/// converted to standard PGN spelling.
[[nodiscard]] Tags roster_in(const Tags& tags);

/// Whether the roster marks this as an online game, and it has not ended. Any help with such a game
/// would break the rules of fair play.
[[nodiscard]] bool is_running_on_server(const Game& game);

/// If the moves so far allow a draw to be claimed, records that nobody claimed it, so that the game
/// can continue or have another result.
void pass_over_claim(Game& game);

/// Removes the result, and the other tags that stop being true when the moves change.
void forget_outcome(Tags& roster);

}  // namespace ajeeb::games
