#pragma once

#include "engine/search/options.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::uci {

/// Adds the UCI options that set `search_options`, with its current values as their defaults.
void add_search_options(Options& options, search::SearchOptions& search_options);

}  // namespace ajeeb::uci
