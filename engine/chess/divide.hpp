// Perft for each first move: on several threads, with a hash table, and ready to be stopped.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "engine/chess/perft.hpp"

namespace ajeeb::chess {

struct PerftBranch {
  Move move;
  std::uint64_t leaves;
};

struct PerftMeans {
  int threads = 1;
  std::size_t hash_megabytes = 0;
};

/// `depth` is at least 1. Nothing if `stop` is set meanwhile.
[[nodiscard]] std::optional<std::vector<PerftBranch>> divide(const Position& position,
                                                             std::span<const Move> first_moves,
                                                             int depth, const PerftMeans& means,
                                                             const std::atomic<bool>& stop);

}  // namespace ajeeb::chess
