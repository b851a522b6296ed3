#pragma once

#include "engine/checkers/game.hpp"
#include "engine/search/brief.hpp"

namespace ajeeb::search {

/// An opponent at checkers. Its members promise what those of a `Searcher` do.
struct CheckersPlayer {
  std::vector<Line> (*search)(const checkers::Game&, const Brief&);
  eval::Terms (*explain)(const checkers::Game&, const Brief&);
};

extern const CheckersPlayer checkers_standard;
extern const CheckersPlayer checkers_material;
extern const CheckersPlayer checkers_rollout;
extern const CheckersPlayer checkers_random;

}  // namespace ajeeb::search
