#pragma once

#include <cstdint>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

inline constexpr int max_perft_depth = 32;

/// What counts the last ply: the search's own generator, or the SIMD kernel. A build with no such
/// kernel uses the former for both.
enum class PerftGenerator : std::uint8_t { plain, simd };

/// NEON has only two lanes, and has not been measured to be faster.
#ifdef __AVX2__
inline constexpr PerftGenerator default_perft_generator = PerftGenerator::simd;
#else
inline constexpr PerftGenerator default_perft_generator = PerftGenerator::plain;
#endif

/// "plain", or the kernel's instruction set.
[[nodiscard]] std::string_view name_of(PerftGenerator generator);

/// Perft: the number of legal move sequences of `depth` plies. It uses bulk counting, so the last
/// ply is counted but not played.
[[nodiscard]] std::uint64_t perft(const Position& position, int depth,
                                  PerftGenerator generator = default_perft_generator);

}  // namespace ajeeb::chess
