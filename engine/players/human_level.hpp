#pragma once

#include "engine/players/skill_level.hpp"
#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// Plays chess as a person of the options' rating might. A policy that has learnt from people's
/// games proposes a few moves, and a short search weighs them. See docs/reference/engine.md.
[[nodiscard]] std::vector<Line> search_as_person(const ChessSearchContext& context,
                                                 const ThreadSearch& search_thread);

}  // namespace ajeeb::search
