// What a network is taught about each position of a game.
#pragma once

#include "engine/train/data/game_shard.hpp"

namespace ajeeb::train {

/// The TD(λ) labels of a game. `expected` has White's expected result by the search at each ply.
/// A label is the exponentially weighted mean of those from its ply on, ending in `result`.
[[nodiscard]] std::vector<float> td_labels(std::vector<float> expected, float result);

/// Adds the positions that are worth learning from, each with its label.
void add_samples(const ScoredGame& game, std::vector<Sample>& samples);

struct CheckersPly {
  checkers::Position position;
  eval::Score score;  ///< The search's, for White.
};

/// The same for a game of checkers, in which White scored `half_points`.
void add_samples(std::span<const CheckersPly> plies, int half_points, std::vector<Sample>& samples);

}  // namespace ajeeb::train
