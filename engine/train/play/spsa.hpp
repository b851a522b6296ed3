// SPSA (simultaneous perturbation stochastic approximation), with the schedule that OpenBench uses.
#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

#include "engine/search/tunables.hpp"

namespace ajeeb::train {

struct Spsa {
  using Values = search::tunables::Values;
  /// The half points that the first values score against the second in a pair of games, 0 to 4.
  using PlayPair = std::function<int(const Values&, const Values&, std::uint64_t seed)>;

  int pairs = 10'000;
  double final_rate = search::tunables::usual_final_rate;
  /// Multiplies every perturbation. A larger one is felt in fewer games, but finds the best value
  /// less exactly if too much and too little are not equally bad.
  double step_factor = 1;
  int threads = 1;

  /// Tunes the search's numbers, and returns them. It writes `file` after each pair of games, and
  /// goes on from that if it exists. Throws InputError.
  Values run(const std::filesystem::path& file, const PlayPair& play_pair, std::ostream& log) const;
};

}  // namespace ajeeb::train
