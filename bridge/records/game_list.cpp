#include "bridge/records/game_list.hpp"

#include <fmt/core.h>

#include <boost/describe.hpp>
#include <boost/json.hpp>

#include "bridge/records/game_file.hpp"
#include "bridge/records/openings.hpp"
#include "engine/text/encoding.hpp"

namespace ajeeb::records {

BOOST_DESCRIBE_STRUCT(GameSummary, (),
                      (file, index, game, date, white, black, result, opening, plies, fault))

std::string GameSummary::text() const {
  if (!fault.empty()) return "cannot be read: " + fault;
  const auto known = [](const std::string& tag) { return tag.empty() ? "?" : tag; };
  return std::string(
      text::trim(fmt::format("{:10}  {} - {}  {}  {} {}  {}", date, known(white), known(black),
                             result, (plies + 1) / 2, plies == 1 || plies == 2 ? "move" : "moves",
                             game == "chess" ? opening : games::kind_named(game).title)));
}

GameSummary summarise(const PgnGame& pgn, const std::string& file, int index) {
  GameSummary summary{.file = text::one_line(file), .index = index};
  try {
    const std::unique_ptr<games::Game> game = FoundGame{file, pgn}.played_through();
    games::Tags roster = game->roster();
    summary.game = game->kind().name;
    summary.date = roster["Date"];
    summary.white = roster["White"];
    summary.black = roster["Black"];
    summary.result = game->score();
    summary.opening = OpeningNames::installed().of(*game).text();
    summary.plies = game->plies();
  } catch (const InputError& error) {
    summary.fault = text::one_line(error.what());
  }
  return summary;
}

std::vector<std::string> archived_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".pgn" || entry.path().extension() == ".pdn")
      names.push_back(entry.path().filename().string());
  }
  // A name is the time at which its game began, and then a number if several began at once.
  std::ranges::sort(names, std::greater(), [](const std::string& name) {
    return std::tuple(name.substr(0, name.find_first_of("_.")), name.size(), name);
  });
  return names;
}

std::vector<GameSummary> list_archive(const std::filesystem::path& folder, std::size_t most) {
  std::vector<GameSummary> games;
  for (const std::string& name : archived_names(folder)) {
    if (games.size() == most) break;
    try {
      games.push_back(summarise(find_game((folder / name).string(), 1).pgn, name, 1));
    } catch (const InputError& error) {
      games.push_back({.file = text::one_line(name), .fault = text::one_line(error.what())});
    }
  }
  return games;
}

std::string to_json(const std::vector<GameSummary>& games) {
  return text::to_utf8(boost::json::serialize(boost::json::value_from(games)));
}

}  // namespace ajeeb::records
