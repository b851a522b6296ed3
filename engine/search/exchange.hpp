#pragma once

#include "engine/chess/position.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Static exchange evaluation: whether `move` nets at least `least` in textbook values, if both
/// sides go on capturing on its square with their cheapest man while it pays. Pins are ignored.
[[nodiscard]] bool exchange_nets(const chess::Position& position, chess::Move move, Score least);

/// The worth of the man that `move` takes; 0 if none.
[[nodiscard]] Score victim_value(const chess::Position& position, chess::Move move);

}  // namespace ajeeb::search
