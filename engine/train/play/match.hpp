// Games between two settings of the engine, within this process.
#pragma once

#include "engine/search/limits.hpp"
#include "engine/search/options.hpp"

namespace ajeeb::train {

/// Each side has `clock` for the game, and a hundredth of that more with each move.
[[nodiscard]] inline search::Limits on_the_clock(search::Milliseconds clock) {
  return {.clock = search::GameClock{clock, clock / 100}};
}

/// Plays the random opening that `seed` gives, once with each colour. `limits` are those of each
/// side's first move. Returns the half points of `first`, from 0 to 4.
[[nodiscard]] int play_pair(const search::SearchOptions& first, const search::SearchOptions& second,
                            const search::Limits& limits, std::uint64_t seed);

}  // namespace ajeeb::train
