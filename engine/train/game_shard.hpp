// Version 2 of a shard, which holds whole games of chess. docs/training.md has the file's format.
#pragma once

#include "engine/train/samples.hpp"

namespace ajeeb::train {

inline constexpr std::string_view games_header = "ajeeb samples 2\n";

/// A game of self-play, from the start position.
struct ScoredGame {
  std::vector<chess::Move> moves;
  /// For White, by the searches that chose the last moves. The moves before those were random.
  std::vector<eval::Score> scores;
  int half_points = 0;  ///< White's result.

  bool operator==(const ScoredGame&) const = default;
};

[[nodiscard]] std::string encode_games(std::span<const ScoredGame> games);
/// Throws InputError, with a message that is to follow the file's name.
[[nodiscard]] std::vector<ScoredGame> decode_games(std::string_view bytes);

/// Adds the positions that are worth learning from.
void add_samples(const ScoredGame& game, std::vector<Sample>& samples);

}  // namespace ajeeb::train
