// Positions and moves as Portable Draughts Notation has them.
#pragma once

#include <string>
#include <string_view>

#include "engine/checkers/position.hpp"

namespace ajeeb::checkers {

/// "B:W21-32:B1-12", with K before a king. Throws InputError.
[[nodiscard]] Position parse_fen(std::string_view fen);
/// Like `parse_fen`, but the InputError names only the cause and does not repeat the FEN.
[[nodiscard]] Position parse_start(std::string_view fen);
/// Lists every square, and uses no ranges.
[[nodiscard]] std::string to_fen(const Position& position);
/// Whether `text` begins like a checkers FEN. No chess FEN does.
[[nodiscard]] bool looks_like_fen(std::string_view text);

/// "11-15", or "15x24x31" with every landing square.
[[nodiscard]] std::string to_text(const Position& position, Move move);
/// As PDN 3.0 wants it: "15x31", with the squares between only if another jump has those ends.
[[nodiscard]] std::string to_short_text(const Position& position, Move move);

/// The squares in "15x24", "11 15" or "b6-a5". Empty if it is not such a list.
[[nodiscard]] std::vector<Square> squares_in(std::string_view text);
/// Reads any form that `squares_in` reads. A jump may leave out landing squares while it stays
/// unambiguous. Throws InputError, with a reason that a player can understand.
[[nodiscard]] Move parse_move(const Position& position, std::string_view text);

}  // namespace ajeeb::checkers
