#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

inline constexpr int max_perft_depth = 32;

/// The number of legal move sequences of `depth` plies. The last ply is counted, not played.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth);

struct PerftBranch {
  Move move;
  std::uint64_t leaves;
};

/// Perft for each first move, with `depth` at least 1. Nothing if `stop` is set meanwhile.
[[nodiscard]] std::optional<std::vector<PerftBranch>> divide(const Position& position, int depth,
                                                             const std::atomic<bool>& stop);

}  // namespace ajeeb::chess
