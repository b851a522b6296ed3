#pragma once

#include <cstdint>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::chess {

/// A hash of all that makes two positions the same for the repetition rule.
using Key = std::uint64_t;

struct ZobristKeys {
  ByPiece<BySquare<Key>> piece;
  BySquare<Key> castling_rook;
  BySquare<Key> en_passant;
  Key black_to_move;
};

extern const ZobristKeys zobrist;

}  // namespace ajeeb::chess
