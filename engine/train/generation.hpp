#pragma once

#include "engine/search/limits.hpp"
#include "engine/train/fit.hpp"
#include "engine/train/self_play.hpp"

namespace ajeeb::train {

/// One round of the pipeline: self-play by the best network, training of a candidate on all the
/// data so far, and a match between the two. docs/training.md lists the files.
struct Generation {
  SelfPlay self_play;  ///< Its network is the first parent, unless the folder has a best one.
  std::size_t shards = 100;
  std::optional<eval::NetworkShape> shape;  ///< Otherwise the parent's.
  TrainingSchedule schedule;
  int match_pairs = 200;
  search::Milliseconds match_clock{1000};
  int threads = 1;

  /// Finishes the generation that `folder` has begun, or else runs the next. Throws InputError.
  void run(const std::filesystem::path& folder, std::ostream& log) const;
};

}  // namespace ajeeb::train
