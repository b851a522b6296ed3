#pragma once

#include <functional>
#include <iosfwd>

#include "bridge/records/game_list.hpp"

namespace ajeeb::records {

// Each function throws InputError. The first game of a file has the index 1.

/// A game from a PGN or PDN file, whose moves have not been checked yet.
struct FoundGame {
  std::string file;
  PgnGame pgn;
  std::vector<GameSummary> listed;

  [[nodiscard]] std::unique_ptr<games::Game> played_through() const;
};

/// Also lists up to `to_list` games, starting with that one. Can take many seconds in a large file.
[[nodiscard]] FoundGame find_game(const std::string& file, int index, std::size_t to_list = 0);
/// Reads a game from the contents of a file. `name` gives the format, and is used in messages.
[[nodiscard]] std::unique_ptr<games::Game> parse_game(const std::string& name, std::string bytes,
                                                      int index);
/// The first `most` games of a file, or those that come before any damage.
[[nodiscard]] std::vector<GameSummary> list_games(const std::string& name, std::string bytes,
                                                  std::size_t most);
/// Calls `visit` with each game of a file and its index, for as long as it returns true.
void for_each_game(const std::string& file, const std::function<bool(const PgnGame&, int)>& visit);
/// Throws if `append_game` would fail for this path. Leaves no new file behind.
void check_can_append(const std::string& file);
/// Keeps whatever the file holds, even if the write fails.
void append_game(const std::string& file, const std::string& pgn);
/// As `append_game`, but if the write fails, as on a full disk, it prints the game on `fallback`
/// before it throws. The error message calls that stream `fallback_name`.
void append_game_or_print(const std::string& file, const std::string& pgn, std::ostream& fallback,
                          const std::string& fallback_name);

}  // namespace ajeeb::records
