#pragma once

#include "engine/search/character.hpp"
#include "engine/uci/options.hpp"

namespace ajeeb::uci {

/// Adds the options that set `character`, with its present values as their defaults.
void add_character_options(Options& options, search::Character& character);

}  // namespace ajeeb::uci
