#pragma once

#include "bridge/players/uci_engine.hpp"
#include "bridge/session/game_settings.hpp"

namespace ajeeb::session {

inline constexpr std::size_t most_suggestions = 5;

/// Turns people's choices into what one engine is asked. What they ask for now is checked; what is
/// only remembered, perhaps of another engine, is fitted to this one or left out.
struct SearchPlanner {
  const players::EngineProfile& engine;
  const GameSettings& settings;
  const PlayOptions& play_options;

  /// Throws InputError if the engine cannot grant it, or cannot play `game`.
  void check(const GameOptions& game_options, const games::Game& game) const;

  // Both throw InputError if the engine cannot play `game`.
  /// `share_of_clock` is the most time that it may take, in milliseconds.
  [[nodiscard]] players::UciEngine::SearchRequest for_opponent(
      const games::Game& game, std::optional<int> share_of_clock) const;
  [[nodiscard]] players::UciEngine::SearchRequest for_adviser(const games::Game& game) const;

  /// The values of its `Evaluator` option.
  [[nodiscard]] std::vector<std::string> evaluators() const;
  [[nodiscard]] std::optional<uci::Range> elo_range() const;
  /// "material, depth 3"; empty for the engine at its best.
  [[nodiscard]] std::string handicap() const;
  /// The engine's name, with its evaluator, level and depth.
  [[nodiscard]] std::string name_for_record() const;

 private:
  [[nodiscard]] std::vector<uci::OptionChange> opponent_options() const;
  [[nodiscard]] players::UciEngine::SearchRequest about(
      const games::Game& game, std::vector<uci::OptionChange> wanted) const;
  [[nodiscard]] std::optional<int> elo() const;
  /// A command line's options are for the table's own engine.
  [[nodiscard]] std::vector<uci::OptionChange> given_options() const {
    return settings.engine.empty() ? play_options.options : std::vector<uci::OptionChange>();
  }
};

}  // namespace ajeeb::session
