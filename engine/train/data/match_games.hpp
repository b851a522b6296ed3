// Games that Ajeeb has played against itself under fastchess, Cute Chess or OpenBench.
#pragma once

#include "engine/train/data/game_shard.hpp"

namespace ajeeb::train {

struct MatchGames {
  std::vector<ScoredGame> games;
  /// Games that were not finished or were forfeited, and those in which a score is missing.
  std::size_t left_out = 0;

  /// Reads PGN in which the comment after each searched move begins with the mover's score in
  /// pawns. Throws InputError.
  [[nodiscard]] static MatchGames read(const std::filesystem::path& file);

  /// Writes the games as shards named NAME-1.samples and so on. Throws std::runtime_error.
  void write_shards(const std::filesystem::path& folder, const std::string& name) const;
};

}  // namespace ajeeb::train
