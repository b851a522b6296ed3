#pragma once

#include <ostream>

#include "engine/search/options.hpp"
#include "engine/train/data/game_shard.hpp"

namespace ajeeb::train {

struct SelfPlay {
  std::string evaluator = "standard";
  search::SearchOptions options;
  std::uint64_t nodes = 1000;  ///< A move begins no new iteration after so many.
  int games = 1000;            ///< In a shard.
  bool checkers = false;

  /// A `seed` gives the same games on every machine.
  [[nodiscard]] std::vector<ScoredGame> play_shard(std::uint64_t seed) const;
  [[nodiscard]] std::vector<Sample> play_checkers_shard(std::uint64_t seed) const;

  /// Writes those of the `count` shards from `first` on that `folder` lacks. A shard's number is
  /// its seed.
  void write_shards(const std::filesystem::path& folder, std::uint64_t first, std::size_t count,
                    int threads, std::ostream& log) const;
};

}  // namespace ajeeb::train
