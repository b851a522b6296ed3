#pragma once

#include <functional>

#include "bridge/records/game_list.hpp"

namespace ajeeb::records {

// Each throws InputError. The first game of a file has the index 1.

/// A game that has been found in a PGN or PDN file, which can take many seconds.
struct FoundGame {
  std::string file;
  PgnGame pgn;
  std::vector<GameSummary> listed;

  [[nodiscard]] std::unique_ptr<games::Game> played_through() const;
};

/// It also lists up to `to_list` games, from that one on.
[[nodiscard]] FoundGame find_game(const std::string& file, int index, std::size_t to_list = 0);
/// From the bytes of a file that is called `name`.
[[nodiscard]] std::unique_ptr<games::Game> parse_game(const std::string& name, std::string bytes,
                                                      int index);
/// The first `most` games of a file, or those that come before any damage.
[[nodiscard]] std::vector<GameSummary> list_games(const std::string& name, std::string bytes,
                                                  std::size_t most);
/// Calls `visit` with each game of a file and its index, for as long as it returns true.
void for_each_game(const std::string& file, const std::function<bool(const PgnGame&, int)>& visit);
/// Refuses a path that `append_game` would refuse, and leaves nothing behind.
void check_can_append(const std::string& file);
/// Keeps whatever the file holds, even if the write fails.
void append_game(const std::string& file, const std::string& pgn);

}  // namespace ajeeb::records
