#pragma once

#include "bridge/match/lineup.hpp"
#include "bridge/uci/engine_player.hpp"

namespace ajeeb::match {

inline constexpr std::size_t most_suggestions = 5;

/// Turns people's choices into what one engine is asked. What they ask for now is checked; what is
/// only remembered, perhaps of another engine, is fitted to this one or left out.
struct Briefing {
  const gui::EngineProfile& engine;
  const Lineup& lineup;
  const Tuning& tuning;

  /// Throws InputError if the engine cannot grant it, or cannot play `game`.
  void check(const Wish& wish, const table::Game& game) const;

  // Both throw InputError if the engine cannot play `game`.
  [[nodiscard]] gui::EnginePlayer::Question for_opponent(const table::Game& game) const;
  [[nodiscard]] gui::EnginePlayer::Question for_adviser(const table::Game& game) const;

  /// The values of its `Evaluator` option.
  [[nodiscard]] std::vector<std::string> evaluators() const;
  [[nodiscard]] std::optional<uci::Range> elo_range() const;
  /// "material, depth 3"; empty for the engine at its best.
  [[nodiscard]] std::string handicap() const;

 private:
  [[nodiscard]] gui::EnginePlayer::Question about(const table::Game& game,
                                                  std::vector<uci::OptionChange> wanted) const;
  [[nodiscard]] std::optional<int> elo() const;
};

}  // namespace ajeeb::match
