#pragma once

// The rules of each game, as a player is told them.

#include "bridge/games/descriptions.hpp"
#include "engine/hidden/game.hpp"

namespace ajeeb::games {

[[nodiscard]] std::vector<Rule> rules_of_chess();
[[nodiscard]] std::vector<Rule> rules_of_checkers();
[[nodiscard]] std::vector<Rule> rules_of_hidden_values(hidden::FailedCapture rule);

}  // namespace ajeeb::games
