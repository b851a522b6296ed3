// Whether a side could still win, which decides the result when its opponent runs out of time.
#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

/// The men of `side` other than its king and queens.
[[nodiscard]] Bitboard lesser_men(const Board& board, Color side);

/// Whether `side` could mate with the men on the board, if the other side helped.
[[nodiscard]] bool has_mating_material(const Board& board, Color side);

/// Whether `side` could mate by any series of legal moves. It visits the positions that can follow,
/// so it sees through forced captures and locked pawns. If there are too many to visit, a mate is
/// taken to be possible.
[[nodiscard]] bool can_checkmate(const Position& start, Color side);

}  // namespace ajeeb::chess
