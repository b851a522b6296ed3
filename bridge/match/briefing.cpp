#include "bridge/match/briefing.hpp"

#include <fmt/core.h>

namespace ajeeb::match {
namespace {

using Question = gui::EnginePlayer::Question;

constexpr int usual_move_time = 1000;
constexpr int longest_advice_time = 500;

const uci::OptionChange several_lines{"MultiPV", std::to_string(most_suggestions)};

}  // namespace

void Briefing::check(const Wish& wish, const table::Game& game) const {
  if (wish.evaluator && !wish.evaluator->empty()) engine.check({"Evaluator", *wish.evaluator});
  if (wish.elo && wish.elo != 0) {
    const auto range = elo_range();
    if (!range)
      throw InputError(engine.name() + " has no levels, since it lacks the option UCI_Elo");
    if (*wish.elo < range->least || *wish.elo > range->most)
      throw InputError(fmt::format("the level is from {} to {}, or full; not {}", range->least,
                                   range->most, *wish.elo));
  }
  for (const uci::OptionChange& option : tuning.options) engine.check(option);
  if (lineup.people != "both") static_cast<void>(about(game, {}));
}

Question Briefing::for_opponent(const table::Game& game) const {
  std::vector<uci::OptionChange> wanted = {{"Evaluator", lineup.evaluator}};
  if (const auto level = elo()) {
    wanted.push_back({"UCI_LimitStrength", "true"});
    wanted.push_back({"UCI_Elo", std::to_string(*level)});
  }
  wanted.insert(wanted.end(), tuning.options.begin(), tuning.options.end());
  if (tuning.advise) wanted.push_back(several_lines);

  Question question = about(game, wanted);
  std::vector<std::string> limits;
  if (lineup.depth != 0) limits.push_back("depth " + std::to_string(lineup.depth));
  if (tuning.move_time || lineup.depth == 0)
    limits.push_back("movetime " + std::to_string(tuning.move_time.value_or(usual_move_time)));
  question.limits = text::join(limits, " ");
  return question;
}

Question Briefing::for_adviser(const table::Game& game) const {
  std::vector<uci::OptionChange> wanted = tuning.options;
  wanted.push_back({"UCI_LimitStrength", "false"});
  wanted.push_back(several_lines);
  Question question = about(game, wanted);
  question.limits =
      "movetime " +
      std::to_string(std::min(tuning.move_time.value_or(usual_move_time), longest_advice_time));
  return question;
}

Question Briefing::about(const table::Game& game, std::vector<uci::OptionChange> wanted) const {
  std::erase_if(wanted, [&](const uci::OptionChange& option) { return !engine.takes(option); });
  for (const uci::OptionChange& option : game.engine_options()) {
    if (!engine.takes(option))
      throw InputError(
          engine.name() + " does not play " +
          (option.name == "UCI_Chess960" ? "Chess960" : text::lower(game.kind().title)));
    wanted.push_back(option);
  }
  return {.options = wanted, .position = game.engine_position(), .secret = game.has_secrets()};
}

std::vector<std::string> Briefing::evaluators() const {
  const uci::Declaration* const option = engine.option("Evaluator");
  return option != nullptr ? option->choices : std::vector<std::string>();
}

std::optional<uci::Range> Briefing::elo_range() const {
  const uci::Declaration* const option = engine.option("UCI_Elo");
  return option != nullptr ? option->range : std::nullopt;
}

std::optional<int> Briefing::elo() const {
  const auto range = elo_range();
  if (!range || lineup.elo == 0) return std::nullopt;
  return std::clamp(lineup.elo, range->least, range->most);
}

std::string Briefing::handicap() const {
  std::vector<std::string> parts;
  if (engine.takes({"Evaluator", lineup.evaluator})) parts.push_back(lineup.evaluator);
  if (const auto level = elo()) parts.push_back("level " + std::to_string(*level));
  if (lineup.depth != 0) parts.push_back("depth " + std::to_string(lineup.depth));
  return text::join(parts, ", ");
}

}  // namespace ajeeb::match
