#pragma once

#include <cstdint>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

inline constexpr int max_perft_depth = 32;

/// Perft: the number of legal move sequences of `depth` plies. It uses bulk counting, so the last
/// ply is counted but not played.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth);

}  // namespace ajeeb::chess
