#pragma once

#include "engine/search/limits.hpp"
#include "engine/train/learn/fit.hpp"
#include "engine/train/play/self_play.hpp"

namespace ajeeb::train {

/// One round of the pipeline: self-play by the best network, more training of the latest one, and a
/// sequential test between the two. docs/developers/training.md has the files and the defaults.
struct Generation {
  /// Its network is the first parent, unless the folder has a best one.
  SelfPlay self_play{.nodes = 400};
  std::size_t shards = 200;
  /// The candidate learns from the games of this many generations, counting its own.
  int window = 10;
  std::optional<eval::NetworkShape> shape;  ///< Otherwise the parent's.
  TrainingSchedule schedule{.epochs = 2, .result_share = 0.05F};
  /// Overrules the schedule's rate, which otherwise depends on whether there are weights to keep.
  std::optional<int> rate_percent;
  int most_pairs = 4000;
  /// Without it, only networks of different shapes play on the clock.
  std::optional<search::Milliseconds> match_clock;
  int threads = 1;

  /// Finishes the generation that `folder` has begun, or else runs the next. Throws InputError.
  void run(const std::filesystem::path& folder, std::ostream& log) const;
};

}  // namespace ajeeb::train
