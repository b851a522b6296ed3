#include "bridge/session/engine_player.hpp"

namespace ajeeb::session {
namespace {

using SearchResult = players::UciEngine::SearchResult;

/// The engine's choice comes first. Throws InputError if that is not legal.
std::vector<Suggestion> suggestions_in(const SearchResult& answer, const games::Game& game) {
  game.uci_notation().check_engine_move(answer.move);
  const std::string best = game.display().read_move(answer.move);
  std::vector<players::UciEngine::Line> lines;
  lines.reserve(answer.lines.size() + 1);
  for (auto [rank, line] : answer.lines) {
    try {
      line.move = game.display().read_move(line.move);  // Castling has two spellings.
      lines.push_back(line);
    } catch (const InputError&) {  // Only the move itself must be legal.
    }
  }
  lines.push_back({best});
  std::stable_partition(lines.begin(), lines.end(),
                        [&](const auto& line) { return line.move == best; });

  std::vector<games::MoveDescription> unlisted = game.display().describe_legal_moves();
  std::vector<Suggestion> suggestions;
  for (const players::UciEngine::Line& line : lines) {
    const auto description =
        std::find_if(unlisted.begin(), unlisted.end(),
                     [&](const games::MoveDescription& legal) { return legal.move == line.move; });
    if (description == unlisted.end() || suggestions.size() == most_suggestions) continue;
    suggestions.push_back({*description, line.centipawns, line.mate});
    unlisted.erase(description);
  }
  if (suggestions.empty()) throw InputError(text::quote(answer.move) + " has been tried already");
  return suggestions;
}

}  // namespace

EnginePlayer::EnginePlayer(platform::Scheduler& scheduler, const platform::Opener& spawn,
                           std::function<Situation()> situation, Listener listener)
    : situation_(std::move(situation)),
      listener_(std::move(listener)),
      opponent_(
          scheduler, spawn,
          {listener_.on_change, [this](const std::string& cause) { on_opponent_fault(cause); },
           [this](const std::string& remark) { listener_.tell("The engine says: " + remark); }}),
      adviser_(scheduler, spawn,
               {[] {}, [this](const std::string& cause) { on_adviser_fault(cause); },
                [](const std::string&) {}}) {}

void EnginePlayer::prepare() {
  fault_.clear();
  opponent_.start();
}

void EnginePlayer::check(const GameOptions& game_options, const Situation& situation) const {
  if (const auto& profile = opponent_.profile()) {
    SearchPlanner{*profile, situation.lineup, situation.play_options}.check(game_options,
                                                                            situation.game);
  } else if (!game_options.evaluator.value_or("").empty()) {
    throw InputError(fault_.empty() ? "the engine has not started yet" : fault_);
  }
}

void EnginePlayer::on_turn() {
  const auto& profile = opponent_.profile();
  if (profile && advice_.empty() && !opponent_.asked() && fault_.empty())
    ask(Role::opponent, situation_(), *profile);
}

void EnginePlayer::advise() {
  const auto& profile = opponent_.profile();
  if (profile && advising() && !adviser_.asked()) ask(Role::adviser, situation_(), *profile);
}

void EnginePlayer::ask(Role role, const Situation& situation,
                       const players::EngineProfile& profile) {
  const bool opposes = role == Role::opponent;
  const auto fail = [this, opposes](const std::string& cause) {
    opposes ? on_opponent_fault(cause) : on_adviser_fault(cause);
  };
  const auto take = [this, fail, turn = situation.turn,
                     game = std::shared_ptr(situation.game.clone())](const SearchResult& answer) {
    std::vector<Suggestion> suggestions;
    try {
      suggestions = suggestions_in(answer, *game);
    } catch (const InputError& error) {
      return fail(std::string("the engine's move is wrong: ") + error.what());
    }
    if (turn == Turn::engine) return listener_.on_move(suggestions.front().description.move);
    advice_ = std::move(suggestions);
    listener_.on_change();
  };
  try {
    const SearchPlanner planner{profile, situation.lineup, situation.play_options};
    auto question =
        opposes ? planner.for_opponent(situation.game) : planner.for_adviser(situation.game);
    question.game = game_number_;
    (opposes ? opponent_ : adviser_).ask(std::move(question), take);
  } catch (const InputError& error) {
    fail(error.what());
  }
}

void EnginePlayer::forget_position() {
  opponent_.cancel();
  adviser_.cancel();
  advice_.clear();
  advice_wanted_ = false;
}

void EnginePlayer::on_opponent_fault(const std::string& cause) {
  fault_ = cause;
  if (!opponent_.profile()) advice_wanted_ = false;
  listener_.on_change();
}

void EnginePlayer::on_adviser_fault(const std::string& cause) {
  if (std::exchange(advice_wanted_, false)) listener_.tell("There is no advice: " + cause + ".");
  listener_.on_change();
}

Opponent EnginePlayer::opponent() const {
  const Situation situation = situation_();
  const auto& profile = opponent_.profile();
  if (!profile) return {.fault = fault_};
  const SearchPlanner planner{*profile, situation.lineup, situation.play_options};
  return {profile->name(), planner.handicap(), planner.evaluators(), planner.elo_range(), fault_};
}

}  // namespace ajeeb::session
