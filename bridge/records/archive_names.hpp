// The names of the files in the archive of games, which also give the order of those games.
#pragma once

#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace ajeeb::records {

/// The name that the archive gives a game's file, such as "2026-12-25-201502.pgn".
struct ArchiveName {
  /// When the game began, by the local clock. If an earlier game has the same time or a later one,
  /// as after the clock was set back, this game shares that time and takes the next number.
  std::string time;
  std::int64_t number = 1;
  std::string day;  ///< The day on which the game began: "2026-12-25".

  /// Empty if the file's name is not one that the archive gives.
  [[nodiscard]] static std::optional<ArchiveName> parse(const std::string& file);
  /// The name for a game that begins at `now`, in the format of `time`. It sorts after all `files`.
  [[nodiscard]] static ArchiveName after(const std::vector<std::string>& files,
                                         const std::string& now);
  /// "TIME", "TIME_NUMBER" or, if the day is not that of the time, "TIME_NUMBER_DAY".
  [[nodiscard]] std::string stem() const;

  bool operator<(const ArchiveName& other) const {
    return std::tie(time, number) < std::tie(other.time, other.number);
  }
};

/// Formats `time` in the local time zone, as in a file's name.
[[nodiscard]] std::string archive_time(std::time_t time);

/// The names of a folder's PGN and PDN files, in no order.
[[nodiscard]] std::vector<std::string> game_files_in(const std::filesystem::path& folder);

}  // namespace ajeeb::records
