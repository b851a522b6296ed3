// Lists of games, for a person to choose from.
#pragma once

#include <filesystem>

#include "bridge/records/pgn.hpp"

namespace ajeeb::records {

/// Its texts are one line each. What is not known is empty.
struct GameSummary {
  std::string file;
  int index = 1;     ///< Within that file.
  std::string game;  ///< The name of its kind.
  std::string date;
  std::string white;
  std::string black;
  std::string result;  ///< "1-0", or "*" if it is unfinished.
  std::string opening;
  std::size_t plies = 0;
  std::string fault;  ///< Why its moves cannot be read.

  /// "2026.12.25  Person - Ajeeb  1-0  31 moves  B20 Sicilian defence"
  [[nodiscard]] std::string text() const;
};

[[nodiscard]] GameSummary summarise(const PgnGame& pgn, const std::string& file, int index);

/// The files of an archive's folder, by name alone, with the latest game first.
[[nodiscard]] std::vector<std::string> archived_names(const std::filesystem::path& folder);
/// The first `most` of those.
[[nodiscard]] std::vector<GameSummary> list_archive(const std::filesystem::path& folder,
                                                    std::size_t most);

/// An array of objects with the members above.
[[nodiscard]] std::string to_json(const std::vector<GameSummary>& games);

}  // namespace ajeeb::records
