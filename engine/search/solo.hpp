// Ways to use one thread's search of any game.
#pragma once

#include "engine/search/meter.hpp"
#include "engine/system/helper_threads.hpp"

namespace ajeeb::search {

/// `thread` counts from 0.
using Solo = std::function<std::vector<Line>(const Brief&, Tally&, std::size_t thread)>;

/// All threads search the same root (lazy SMP): the helpers give the first nothing but what they
/// leave in the table.
[[nodiscard]] std::vector<Line> search_together(const Brief& brief, const Solo& solo,
                                                const system::HelperThreads::Equip& equip = {});

/// Searches under other `limits`, lets `choose` reorder the lines, and only then reports.
[[nodiscard]] std::vector<Line> search_and_choose(
    const Brief& brief, const Limits& limits, const Solo& solo,
    const std::function<void(std::vector<Line>&)>& choose);

/// At the rating that the brief's character has.
[[nodiscard]] std::vector<Line> search_weakly(const Brief& brief, std::uint64_t seed,
                                              const Solo& solo);

}  // namespace ajeeb::search
