#pragma once

#include "engine/chess/position.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Static exchange evaluation (SEE): whether `move` gains at least `threshold`, if both sides keep
/// capturing on its square with their least valuable attacker while that pays. Pins are ignored.
[[nodiscard]] bool see_ge(const chess::Position& position, chess::Move move, Score threshold);

/// The worth of the man that `move` takes; 0 if none.
[[nodiscard]] Score victim_value(const chess::Position& position, chess::Move move);

}  // namespace ajeeb::search
