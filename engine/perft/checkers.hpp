#pragma once

#include <cstdint>

#include "engine/checkers/position.hpp"

namespace ajeeb::checkers {

/// Perft: the number of legal move sequences of `depth` plies. It uses bulk counting, so the last
/// ply is counted but not played.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth);

}  // namespace ajeeb::checkers
