#include "bridge/records/game_list.hpp"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "bridge/records/game_file.hpp"
#include "bridge/records/openings.hpp"
#include "engine/text/encoding.hpp"

namespace ajeeb::records {

std::string GameSummary::text() const {
  if (!fault.empty()) return "cannot be read: " + fault;
  const auto known = [](const std::string& tag) { return tag.empty() ? "?" : tag; };
  const std::string outcome =
      first == "white"
          ? fmt::format("{} - {}  {}", known(white), known(black), result)
          : fmt::format("{} (Black) - {} (White)  {}{}", known(black), known(white), result,
                        winner.empty() ? "" : ", " + text::capitalised(winner) + " won");
  return std::string(
      text::trim(fmt::format("{:10}  {}  {} {}  {}", date, outcome, (plies + 1) / 2,
                             plies == 1 || plies == 2 ? "move" : "moves",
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
    summary.first = name_of(game->kind().first);
    if (const auto result = game->result(); result && result->winner)
      summary.winner = name_of(*result->winner);
    summary.opening = OpeningNames::installed().of(*game).text();
    summary.plies = game->plies();
  } catch (const InputError& error) {
    summary.fault = text::one_line(error.what());
  }
  return summary;
}

std::string to_json(const std::vector<GameSummary>& games) {
  return text::to_utf8(boost::json::serialize(boost::json::value_from(games)));
}

}  // namespace ajeeb::records
