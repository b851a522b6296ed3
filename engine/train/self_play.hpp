#pragma once

#include "engine/search/options.hpp"
#include "engine/train/samples.hpp"

namespace ajeeb::train {

struct SelfPlay {
  std::string evaluator = "standard";
  search::SearchOptions options;
  std::uint64_t nodes = 1000;  ///< A move begins no new iteration after so many.
  int games = 1000;            ///< In a shard.

  /// A `seed` gives the same samples on every machine.
  [[nodiscard]] std::vector<Sample> play_shard(std::uint64_t seed) const;
  [[nodiscard]] std::vector<Sample> play_checkers_shard(std::uint64_t seed) const;
};

}  // namespace ajeeb::train
