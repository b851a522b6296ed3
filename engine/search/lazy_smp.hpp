#pragma once

#include "engine/search/limiter.hpp"
#include "engine/system/helper_threads.hpp"

namespace ajeeb::search {

/// One thread's search of any game. `thread` counts from 0.
using ThreadSearch =
    std::function<std::vector<Line>(const SearchContext&, SharedCounters&, std::size_t thread)>;

/// Lazy SMP: all threads search the same root. The helpers aid the main thread only through the TT.
[[nodiscard]] std::vector<Line> search_lazy_smp(
    const SearchContext& context, const ThreadSearch& search_thread,
    const system::HelperThreads::Allocate& allocate = {});

}  // namespace ajeeb::search
