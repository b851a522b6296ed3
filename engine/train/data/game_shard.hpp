// Versions 2 and 3 of a shard, which hold whole games of chess. docs/developers/training-formats.md
// has the file's format.
#pragma once

#include "engine/train/data/samples.hpp"

namespace ajeeb::train {

/// A game of self-play.
struct ScoredGame {
  std::vector<chess::Move> moves;
  /// For White, by the searches that chose the last moves. The moves before those were random.
  std::vector<eval::Score> scores;
  int half_points = 0;  ///< White's result.
  std::string start;    ///< A FEN, or empty for the usual start position.

  [[nodiscard]] chess::Position start_position() const;
  bool operator==(const ScoredGame&) const = default;
};

[[nodiscard]] bool holds_games(std::string_view bytes);
[[nodiscard]] std::string encode_games(std::span<const ScoredGame> games);
/// Throws InputError, with a message that is to follow the file's name.
[[nodiscard]] std::vector<ScoredGame> decode_games(std::string_view bytes);

}  // namespace ajeeb::train
