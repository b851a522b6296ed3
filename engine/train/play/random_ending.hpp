#pragma once

#include "engine/chess/position.hpp"
#include "engine/chess/rng.hpp"

namespace ajeeb::train {

/// A position with up to two pieces and six pawns a side, on random squares. The sides' material is
/// close. Games from the start seldom last long enough to teach such endings.
[[nodiscard]] chess::Position random_ending(chess::Rng& rng);

}  // namespace ajeeb::train
