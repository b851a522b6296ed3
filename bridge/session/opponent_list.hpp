#pragma once

#include <boost/describe.hpp>

#include "bridge/players/engine_profile.hpp"

namespace ajeeb::session {

/// An opponent that people can choose.
struct OpponentChoice {
  std::string engine;              ///< The value for `GameSettings::engine`.
  std::string evaluator;           ///< The value for `GameSettings::evaluator`.
  std::string name;                ///< The name by which people choose it.
  std::string about;               ///< A sentence that describes it.
  std::vector<std::string> kinds;  ///< The games that it plays; Chess960 is "chess960".
  std::optional<uci::Range> elo_range;
};
BOOST_DESCRIBE_STRUCT(OpponentChoice, (), (engine, evaluator, name, about, kinds, elo_range))

/// Returns one choice for each evaluator of the default engine, and one for any other engine.
[[nodiscard]] std::vector<OpponentChoice> opponents_in(const std::string& engine,
                                                       const players::EngineProfile& profile);

}  // namespace ajeeb::session
