#include "bridge/session/engine_player.hpp"

namespace ajeeb::session {
namespace {

using SearchResult = players::UciEngine::SearchResult;

/// From this ply on, the engine is content with a draw unless it is further ahead than this.
constexpr std::size_t first_drawish_ply = 60;
constexpr int level_score = 20;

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

EnginePlayer::EnginePlayer(platform::Scheduler& scheduler, const Engines& engines,
                           std::function<Situation()> situation, Listener listener)
    : situation_(std::move(situation)),
      listener_(std::move(listener)),
      adviser_(scheduler, engines.at(""),
               {[] {}, [this](const std::string& cause) { on_adviser_fault(cause); },
                [](const std::string&) {}}) {
  for (const auto& engine : engines) {
    engines_.try_emplace(
        engine.first, scheduler, engine.second,
        players::UciEngine::Listener{
            listener_.on_change,
            [this, name = engine.first](const std::string& cause) {
              on_opponent_fault(name, cause);
            },
            [this](const std::string& remark) { listener_.tell("The engine says: " + remark); }});
  }
}

const std::string& EnginePlayer::name_in(const GameSettings& settings) const {
  const auto listed = engines_.find(settings.engine);
  return (listed == engines_.end() ? engines_.begin() : listed)->first;
}

void EnginePlayer::prepare() {
  faults_.clear();
  for (auto& [name, engine] : engines_) engine.start();
}

void EnginePlayer::check(const GameOptions& game_options, const Situation& situation) const {
  const std::string& name = name_in(situation.settings);
  if (game_options.engine.value_or(name) != name)
    throw InputError("the configuration lists no opponent " +
                     text::quote(situation.settings.engine));
  if (const auto& profile = engines_.at(name).profile()) {
    SearchPlanner{*profile, situation.settings, situation.play_options}.check(game_options,
                                                                              situation.game);
  } else if (!game_options.evaluator.value_or("").empty()) {
    throw InputError(faults_.contains(name) ? faults_.at(name) : "the engine has not started yet");
  }
}

void EnginePlayer::on_turn() {
  const auto& profile = opposing().profile();
  if (profile && advice_.empty() && !opposing().asked() &&
      !faults_.contains(name_in(situation_().settings)))
    ask(Role::opponent, situation_(), *profile);
}

void EnginePlayer::advise() {
  const auto& profile = engines_.at("").profile();
  if (profile && advising() && !adviser_.asked()) ask(Role::adviser, situation_(), *profile);
}

void EnginePlayer::ask(Role role, const Situation& situation,
                       const players::EngineProfile& profile) {
  const bool opposes = role == Role::opponent;
  const auto fail = [this, opposes](const std::string& cause) {
    opposes ? on_opponent_fault(name_in(situation_().settings), cause) : on_adviser_fault(cause);
  };
  const auto take = [this, fail, turn = situation.turn,
                     game = std::shared_ptr(situation.game.clone())](const SearchResult& answer) {
    std::vector<Suggestion> suggestions;
    try {
      suggestions = suggestions_in(answer, *game);
    } catch (const InputError& error) {
      return fail(std::string("the engine's move is wrong: ") + error.what());
    }
    if (turn == Turn::engine) {
      const Suggestion& best = suggestions.front();
      if (best.mate || best.centipawns)
        scores_.push_back(best.mate ? *best.mate * 1000 : best.centipawns.value_or(0));
      return listener_.on_move(best.description.move);
    }
    advice_ = std::move(suggestions);
    listener_.on_change();
  };
  try {
    const SearchPlanner planner{profile, situation.settings, situation.play_options};
    auto question = opposes ? planner.for_opponent(situation.game, situation.share_of_clock)
                            : planner.for_adviser(situation.game);
    question.game = game_number_;
    (opposes ? opposing() : adviser_).ask(std::move(question), take);
  } catch (const InputError& error) {
    fail(error.what());
  }
}

void EnginePlayer::forget_position() {
  for (auto& [name, engine] : engines_) engine.cancel();
  adviser_.cancel();
  advice_.clear();
  advice_wanted_ = false;
}

void EnginePlayer::forget_game() {
  ++game_number_;
  scores_.clear();
}

bool EnginePlayer::accepts_draw() const {
  constexpr int lost_cause = -100;
  const bool is_late = situation_().game.plies() >= first_drawish_ply;
  return !scores_.empty() && scores_.back() <= (is_late ? level_score : lost_cause);
}

bool EnginePlayer::offers_draw() const {
  constexpr std::ptrdiff_t period = 10;
  const auto is_unlevel = [](int score) { return std::abs(score) > level_score; };
  const auto level_moves =
      std::find_if(scores_.rbegin(), scores_.rend(), is_unlevel) - scores_.rbegin();
  return situation_().game.plies() >= first_drawish_ply && level_moves > 0 &&
         level_moves % period == 0;
}

void EnginePlayer::on_opponent_fault(const std::string& engine, const std::string& cause) {
  faults_[engine] = cause;
  if (engine != name_in(situation_().settings) && !engine.empty())
    listener_.tell("The opponent " + text::quote(engine) + " cannot play: " + cause + '.');
  if (!engines_.at("").profile()) advice_wanted_ = false;
  listener_.on_change();
}

void EnginePlayer::on_adviser_fault(const std::string& cause) {
  if (std::exchange(advice_wanted_, false)) listener_.tell("There is no advice: " + cause + ".");
  listener_.on_change();
}

std::string EnginePlayer::name() const {
  const Situation situation = situation_();
  const auto& profile = engines_.at(name_in(situation.settings)).profile();
  if (!profile) return "";
  return SearchPlanner{*profile, situation.settings, situation.play_options}.name_for_record();
}

Opponent EnginePlayer::opponent() const {
  const Situation situation = situation_();
  const std::string& name = name_in(situation.settings);
  const std::string fault = faults_.contains(name) ? faults_.at(name) : "";
  const auto& profile = engines_.at(name).profile();
  if (!profile) return {.fault = fault};
  const SearchPlanner planner{*profile, situation.settings, situation.play_options};
  return {profile->name(), planner.handicap(), planner.evaluators(), planner.elo_range(), fault};
}

std::vector<OpponentChoice> EnginePlayer::choices() const {
  std::vector<OpponentChoice> all;
  for (const auto& [name, engine] : engines_) {
    if (const auto& profile = engine.profile())
      std::ranges::move(opponents_in(name, *profile), std::back_inserter(all));
  }
  return all;
}

}  // namespace ajeeb::session
