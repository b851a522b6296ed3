#pragma once

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

inline constexpr std::size_t chess960_starts = 960;

/// By Scharnagl's numbering, from 0. The usual start is 518.
[[nodiscard]] Position chess960_start(std::size_t number);

}  // namespace ajeeb::chess
