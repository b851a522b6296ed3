#pragma once

#include <filesystem>
#include <ostream>

#include "engine/train/data/rated_games.hpp"

namespace ajeeb::train {

/// Teaches a policy the moves that people played. The result is the same on any number of threads.
struct PolicyTraining {
  int epochs = 3;
  std::uint64_t seed = 1;
  int threads = 1;

  /// Writes `out` after each epoch, and keeps a checkpoint beside it until the last.
  void run(const RatedGames& games, const std::filesystem::path& out, std::ostream& log) const;
};

}  // namespace ajeeb::train
