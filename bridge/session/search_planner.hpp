#pragma once

#include "bridge/players/uci_engine.hpp"
#include "bridge/session/lineup.hpp"

namespace ajeeb::session {

inline constexpr std::size_t most_suggestions = 5;

/// Turns people's choices into what one engine is asked. What they ask for now is checked; what is
/// only remembered, perhaps of another engine, is fitted to this one or left out.
struct SearchPlanner {
  const players::EngineProfile& engine;
  const Lineup& lineup;
  const PlayOptions& play_options;

  /// Throws InputError if the engine cannot grant it, or cannot play `game`.
  void check(const GameOptions& game_options, const games::Game& game) const;

  // Both throw InputError if the engine cannot play `game`.
  [[nodiscard]] players::UciEngine::SearchRequest for_opponent(const games::Game& game) const;
  [[nodiscard]] players::UciEngine::SearchRequest for_adviser(const games::Game& game) const;

  /// The values of its `Evaluator` option.
  [[nodiscard]] std::vector<std::string> evaluators() const;
  [[nodiscard]] std::optional<uci::Range> elo_range() const;
  /// "material, depth 3"; empty for the engine at its best.
  [[nodiscard]] std::string handicap() const;

 private:
  [[nodiscard]] players::UciEngine::SearchRequest about(
      const games::Game& game, std::vector<uci::OptionChange> wanted) const;
  [[nodiscard]] std::optional<int> elo() const;
};

}  // namespace ajeeb::session
