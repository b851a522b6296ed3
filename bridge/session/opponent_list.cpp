#include "bridge/session/opponent_list.hpp"

#include "bridge/games/kind.hpp"

namespace ajeeb::session {
namespace {

/// Facts about our own evaluators, which an engine cannot report over UCI.
struct KnownEvaluator {
  std::string_view name;
  std::string_view about;
  bool has_levels;
  bool plays_checkers;
};

constexpr std::array<KnownEvaluator, 7> known_evaluators = {{
    {"standard", "The strongest. At chess, its levels play like people.", true, true},
    {"material", "Counts the pieces and likes the centre, as a textbook program does.", false,
     true},
    {"king-defense", "Keeps its pieces close around its king.", true, false},
    {"hidden-value", "Weighs each capture by its odds. The one to play at hidden-value chess.",
     true, false},
    {"rollout", "Tries each move in many random games, and counts its losses.", false, true},
    {"random", "Plays any legal move.", false, true},
    {"classical", "Judges by the rules of chess books: activity, pawns and the king's safety.",
     true, false},
}};

}  // namespace

std::vector<OpponentChoice> opponents_in(const std::string& engine,
                                         const players::EngineProfile& profile) {
  OpponentChoice whole{engine, "", engine.empty() ? profile.name() : engine,
                       "The engine " + profile.name() + '.'};
  for (const games::Kind& kind : games::kinds()) {
    if (kind.name == "chess" || profile.takes({"UCI_Variant", kind.name}))
      whole.kinds.push_back(kind.name);
  }
  if (profile.takes({"UCI_Chess960", "true"})) whole.kinds.emplace_back("chess960");
  if (const uci::Declaration* const elo = profile.option("UCI_Elo")) whole.elo_range = elo->range;
  const uci::Declaration* const evaluators = profile.option("Evaluator");
  if (!engine.empty() || evaluators == nullptr || evaluators->choices.empty()) return {whole};

  std::vector<OpponentChoice> choices;
  for (const std::string& name : evaluators->choices) {
    OpponentChoice& choice = choices.emplace_back(whole);
    choice.evaluator = choice.name = name;
    const auto* const known = std::ranges::find(known_evaluators, name, &KnownEvaluator::name);
    if (known == known_evaluators.end()) continue;
    choice.about = known->about;
    if (!known->has_levels) choice.elo_range.reset();
    if (!known->plays_checkers) std::erase(choice.kinds, "checkers");
  }
  return choices;
}

}  // namespace ajeeb::session
