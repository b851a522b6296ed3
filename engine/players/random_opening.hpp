#pragma once

#include "engine/chess/rng.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// A game of `plies` random moves from `start`, in which a short search by `judge` finds neither
/// side more than `widest_lead` ahead. If none is found in many tries, the margin is widened.
/// Throws InputError if every such game ends.
[[nodiscard]] chess::Game random_opening(const chess::Position& start, std::size_t plies,
                                         Score widest_lead, Searcher& judge,
                                         const SearchOptions& options, chess::Rng& rng);

}  // namespace ajeeb::search
