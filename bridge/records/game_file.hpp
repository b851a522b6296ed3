#pragma once

#include "bridge/records/pgn.hpp"

namespace ajeeb::records {

// Each throws InputError. The first game of a file has the index 1.

/// A game that has been found in a PGN or PDN file, which can take many seconds.
struct FoundGame {
  std::string file;
  PgnGame pgn;

  [[nodiscard]] std::unique_ptr<games::Game> played_through() const;
};

[[nodiscard]] FoundGame find_game(const std::string& file, int index);
/// From the bytes of a file that is called `name`.
[[nodiscard]] std::unique_ptr<games::Game> parse_game(const std::string& name, std::string bytes,
                                                      int index);
/// Keeps whatever the file holds, even if the write fails.
void append_game(const std::string& file, const std::string& pgn);

}  // namespace ajeeb::records
