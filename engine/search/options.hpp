#pragma once

#include <cstdint>

#include "engine/eval/evaluator.hpp"
#include "engine/eval/nnue/checkers_network.hpp"
#include "engine/eval/nnue/network.hpp"
#include "engine/search/tunables.hpp"

namespace ajeeb::search {

struct RolloutOptions {
  int moves_ahead = 5;
  int cautiousness = 600;  ///< Playouts for each move.
  double defense_to_attack_ratio = 7.5;
};

/// The UCI options that searchers read.
struct SearchOptions {
  std::uint64_t seed = 0;  ///< 0 means a new random seed for each search.
  int threads = 1;
  eval::EvalOptions eval_options;
  RolloutOptions rollout;
  std::shared_ptr<const eval::Network> network;  ///< Null means the built-in network.
  std::shared_ptr<const eval::CheckersNetwork> checkers_network;  ///< Null means the built-in one.
  bool limits_strength = false;
  int elo = 1200;
  int variety = 100;  ///< Scales the chance in a level's choice, in percent.
  tunables::Values tunables = tunables::defaults;  ///< Only a tuning build reads these.
};

}  // namespace ajeeb::search
