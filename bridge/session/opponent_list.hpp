#pragma once

#include <boost/describe.hpp>

#include "bridge/players/engine_profile.hpp"

namespace ajeeb::session {

/// Someone whom people may choose to play.
struct OpponentChoice {
  std::string engine;              ///< As `GameSettings` has it.
  std::string evaluator;           ///< Likewise.
  std::string name;                ///< The word that chooses it.
  std::string about;               ///< A sentence.
  std::vector<std::string> kinds;  ///< The games that it plays; Chess960 is "chess960".
  std::optional<uci::Range> elo_range;
};
BOOST_DESCRIBE_STRUCT(OpponentChoice, (), (engine, evaluator, name, about, kinds, elo_range))

/// One for each value of the engine's `Evaluator`, or else for the engine itself.
[[nodiscard]] std::vector<OpponentChoice> opponents_in(const std::string& engine,
                                                       const players::EngineProfile& profile);

}  // namespace ajeeb::session
