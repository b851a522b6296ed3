// The kinds of draughts that are not played here, told apart so that a refusal can name them.
#pragma once

#include <string>
#include <string_view>

namespace ajeeb::pgn {

// Each gives a name, such as "Italian draughts", or nothing.

/// By the number in a GameType tag.
[[nodiscard]] std::string draughts_of_type(std::string_view number);
/// By a move from the usual start.
[[nodiscard]] std::string draughts_opened_by(std::string_view move);
/// By how any move is written. That may also be a slip, or a whim.
[[nodiscard]] std::string draughts_hinted_by(std::string_view move);
[[nodiscard]] std::string draughts_of_fen(std::string_view fen);

/// Whether it is written as a move on the board of 50 squares, such as "33-28".
[[nodiscard]] bool is_international_move(std::string_view word);

}  // namespace ajeeb::pgn
