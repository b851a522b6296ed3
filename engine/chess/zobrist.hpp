#pragma once

#include <cstdint>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::chess {

/// A Zobrist hash of everything that the repetition rule compares.
using Key = std::uint64_t;

/// 2^64 over the golden ratio. Multiplying by it spreads small differences over a whole key.
inline constexpr Key golden_ratio = 0x9E3779B97F4A7C15;

struct ZobristKeys {
  ByPiece<BySquare<Key>> piece;
  BySquare<Key> castling_rook;
  BySquare<Key> en_passant;
  Key black_to_move;
};

extern const ZobristKeys zobrist;

}  // namespace ajeeb::chess
