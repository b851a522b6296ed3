#pragma once

#include "engine/checkers/game.hpp"
#include "engine/search/context.hpp"

namespace ajeeb::search {

/// A checkers opponent. Its two functions have the same contracts as those of `Searcher`.
struct CheckersPlayer {
  std::vector<Line> (*search)(const checkers::Game&, const SearchContext&);
  eval::Terms (*explain)(const checkers::Game&, const SearchContext&);
};

extern const CheckersPlayer checkers_standard;
extern const CheckersPlayer checkers_material;
extern const CheckersPlayer checkers_rollout;
extern const CheckersPlayer checkers_random;

}  // namespace ajeeb::search
