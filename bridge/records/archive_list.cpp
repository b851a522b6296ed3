#include "bridge/records/archive_list.hpp"

#include <fmt/core.h>

#include "bridge/records/archive_names.hpp"
#include "bridge/records/game_file.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::records {
namespace {

namespace fs = std::filesystem;

/// A game whose moves have not been played through yet, since that takes most of the time.
struct ListedGame {
  ArchiveName began;   ///< From its file's name if the archive chose that, and else from its tags.
  std::string tagged;  ///< The time that its tags give.
  std::string file;
  int index = 1;
  std::string fault;

  [[nodiscard]] auto order() const {
    return std::tie(began.time, began.number, tagged, file, index);
  }
};

/// In the format of the time in a file's name, with zeros for unknown parts. Empty if the tags give
/// no year.
std::string time_in_tags(const PgnGame& pgn) {
  const auto numbers = [&](const char* name, const char* other_name) {
    const auto tag = pgn.tags.find(pgn.tags.contains(name) ? name : other_name);
    std::string digits = tag == pgn.tags.end() ? "" : tag->second.text;
    std::ranges::replace_if(digits, std::not_fn(text::is_digit), ' ');
    text::Words words(digits);
    std::array<std::int64_t, 3> found{};
    for (std::int64_t& number : found) number = text::to_integer(words.next()).value_or(0);
    return found;
  };
  const auto [year, month, day] = numbers("utcdate", "date");
  const auto [hour, minute, second] = numbers("utctime", "time");
  if (year < 1000) return "";
  return fmt::format("{:04}-{:02}-{:02}-{:02}{:02}{:02}", year, month, day, hour, minute, second);
}

std::string time_of_last_change(const fs::path& path) {
  std::error_code error;
  const auto changed = fs::last_write_time(path, error);
  if (error) return "";
  return archive_time(
      std::chrono::system_clock::to_time_t(std::chrono::time_point_cast<std::chrono::seconds>(
          std::chrono::file_clock::to_sys(changed))));
}

/// If the file is damaged, its last entry has the cause in `fault`.
void add_games_of(const fs::path& folder, const std::string& file, std::vector<ListedGame>& games) {
  const std::optional<ArchiveName> name = ArchiveName::parse(file);
  const ArchiveName of_file = name ? *name : ArchiveName{time_of_last_change(folder / file)};
  int count = 0;
  try {
    for_each_game((folder / file).string(), [&](const PgnGame& pgn, int index) {
      const std::string tagged = time_in_tags(pgn);
      games.push_back(
          {name || tagged.empty() ? of_file : ArchiveName{tagged}, tagged, file, index});
      count = index;
      return true;
    });
    if (count == 0) throw InputError("it holds no game");
  } catch (const InputError& error) {
    games.push_back({of_file, "", file, count + 1, text::one_line(error.what())});
  }
}

/// The archive's own files are in order by name, so only the newest of those have to be read.
std::vector<ListedGame> newest_games(const fs::path& folder, std::size_t count) {
  std::vector<std::pair<ArchiveName, std::string>> own_files;
  std::vector<std::string> other_files;
  for (const std::string& file : game_files_in(folder)) {
    if (const std::optional<ArchiveName> name = ArchiveName::parse(file)) {
      own_files.emplace_back(*name, file);
    } else {
      other_files.push_back(file);
    }
  }
  std::sort(own_files.rbegin(), own_files.rend());

  std::vector<ListedGame> games;
  for (const auto& [name, file] : own_files) {
    if (games.size() < count) add_games_of(folder, file, games);
  }
  for (const std::string& file : other_files) add_games_of(folder, file, games);
  std::ranges::sort(games, std::greater(), &ListedGame::order);
  games.resize(std::min(games.size(), count));
  return games;
}

/// `wanted` has the summary to fill in for each index.
void summarise_games_of(const fs::path& folder, const std::string& file,
                        const std::map<int, GameSummary*>& wanted) {
  try {
    for_each_game((folder / file).string(), [&](const PgnGame& pgn, int index) {
      if (wanted.contains(index)) *wanted.at(index) = summarise(pgn, file, index);
      return index < wanted.rbegin()->first;
    });
  } catch (const InputError&) {  // The unfilled summaries already say that the file changed.
  }
}

}  // namespace

std::vector<GameSummary> list_archive(const fs::path& folder, std::size_t count, std::size_t skip) {
  const std::vector<ListedGame> games =
      newest_games(folder, std::min(count, SIZE_MAX - skip) + skip);
  std::vector<GameSummary> summaries(games.size() - std::min(skip, games.size()));
  std::map<std::string, std::map<int, GameSummary*>> by_file;
  for (std::size_t at = 0; at < summaries.size(); ++at) {
    const ListedGame& game = games[skip + at];
    summaries[at] = {.file = text::one_line(game.file),
                     .index = game.index,
                     .fault = game.fault.empty() ? "the file has just changed" : game.fault};
    if (game.fault.empty()) by_file[game.file][game.index] = &summaries[at];
  }
  for (const auto& [file, wanted] : by_file) summarise_games_of(folder, file, wanted);
  return summaries;
}

}  // namespace ajeeb::records
