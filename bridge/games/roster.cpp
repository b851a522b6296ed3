#include "bridge/games/roster.hpp"

#include <fmt/chrono.h>

#include <array>

#include "engine/text/words.hpp"

namespace ajeeb::games {
namespace {

// Only tags that are known to be harmless: another might change how the moves are read.
constexpr std::array occasion_tags = {
    "Event",          "Site",        "Date",        "Round",       "White",     "Black",
    "WhiteElo",       "BlackElo",    "WhiteRating", "BlackRating", "WhiteUSCF", "BlackUSCF",
    "WhiteTitle",     "BlackTitle",  "WhiteTeam",   "BlackTeam",   "WhiteType", "BlackType",
    "WhiteFideId",    "BlackFideId", "WhiteFmjdId", "BlackFmjdId", "EventDate", "EventSponsor",
    "Section",        "Stage",       "Board",       "Time",        "UTCDate",   "UTCTime",
    "TimeControl",    "Mode",        "Annotator",   "Author",      "Source",    "Publication",
    "PublicationDate"};
constexpr std::array outcome_tags = {
    result_tag,  "Termination", "WhiteRatingDiff", "BlackRatingDiff", "WhiteTime",
    "BlackTime", "ECO",         "Opening",         "Variation",       "SubVariation"};

/// PGN's limit on the length of a string.
constexpr std::size_t longest_tag_value = 255;

/// Empty if the text is not a score.
std::string_view standard_score(std::string score) {
  std::erase(score, ' ');
  std::replace(score.begin(), score.end(), ':', '-');
  if (score == first_side_wins || score == "2-0") return first_side_wins;
  if (score == second_side_wins || score == "0-2") return second_side_wins;
  if (score == drawn_score || score == "1/2" || score == "1-1" || score == "0.5-0.5")
    return drawn_score;
  return score == double_forfeit ? double_forfeit : "";
}

/// Empty for a value that means "unknown", such as "?" or "????.??.??".
std::string known_value(std::string_view name, std::string_view written) {
  const std::string line = text::one_line(written);
  const std::string_view value = text::trim(text::cut(line, longest_tag_value));
  if (name == result_tag) return std::string(standard_score(std::string(value)));
  return value.find_first_not_of("?.") == std::string_view::npos ? "" : std::string(value);
}

}  // namespace

std::string date_today() { return fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr))); }

Tags roster_in(const Tags& tags) {
  Tags roster;
  const auto take = [&](const char* name) {
    for (const auto& [written_name, written] : tags) {
      if (!text::same_ignoring_case(name, written_name)) continue;
      if (std::string value = known_value(name, written); !value.empty())
        roster[name] = std::move(value);
    }
  };
  std::for_each(occasion_tags.begin(), occasion_tags.end(), take);
  std::for_each(outcome_tags.begin(), outcome_tags.end(), take);
  return roster;
}

bool is_running_on_server(const Game& game) {
  const auto mode = game.roster().find("Mode");
  return mode != game.roster().end() && mode->second == "ICS" && !game.result();
}

void pass_over_claim(Game& game) {
  if (const std::optional<Result> result = game.result(); result && result->may_be_claimed)
    game.leave_draws_to_claim(true);
}

void forget_outcome(Tags& roster) {
  for (const char* const name : outcome_tags) roster.erase(name);
}

}  // namespace ajeeb::games
