#pragma once

#include <cstdint>

#include "engine/eval/checkers_network.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/eval/network.hpp"

namespace ajeeb::search {

struct RolloutStyle {
  int moves_ahead = 5;
  int cautiousness = 600;  ///< Playouts for each move.
  double defense_to_attack_ratio = 7.5;
};

/// The options that shape how an opponent plays.
struct Character {
  std::uint64_t seed = 0;  ///< 0 draws a fresh one.
  int threads = 1;
  eval::Temperament temperament;
  RolloutStyle rollout;
  std::shared_ptr<const eval::Network> network;  ///< Null for the one that is built in.
  std::shared_ptr<const eval::CheckersNetwork> checkers_network;  ///< Likewise.
  bool limits_strength = false;
  int elo = 1200;
};

}  // namespace ajeeb::search
