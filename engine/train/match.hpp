// Games between two settings of the engine, within this process.
#pragma once

#include "engine/search/limits.hpp"
#include "engine/search/options.hpp"

namespace ajeeb::train {

/// Plays the random opening that `seed` gives, once with each colour. Each side has `clock` for the
/// game, and a hundredth of that more with each move. Returns the half points of `first`, 0 to 4.
[[nodiscard]] int play_pair(const search::SearchOptions& first, const search::SearchOptions& second,
                            search::Milliseconds clock, std::uint64_t seed);

}  // namespace ajeeb::train
