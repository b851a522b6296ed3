#pragma once

#include <span>
#include <vector>

#include "engine/chess/game.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::policy {

/// What a move is worth at a glance, for the side that makes it.
struct ShallowScore {
  eval::Score at_once;   ///< The static evaluation after it.
  eval::Score resolved;  ///< After a reply that checks or captures, and the exchange that follows.
};

/// Scores each of `moves`. It keeps no state, so a game always gets the same scores. Its network is
/// the one that the policy was trained with, since another's small preferences would change how
/// the levels play.
[[nodiscard]] std::vector<ShallowScore> shallow_scores(const chess::Game& game,
                                                       std::span<const chess::Move> moves);

}  // namespace ajeeb::policy
