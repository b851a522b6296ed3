#pragma once

#include <functional>

#include "engine/search/meter.hpp"

namespace ajeeb::search {

/// Scores one root move to a depth. The line need be right only if its score is above `alpha`.
using RootMoveSearch = std::function<Line(chess::Move move, Score alpha, int depth)>;

/// Iterative deepening: ranks the root moves one ply deeper at a time until a limit is met.
/// `first_guess` scores a move with no search, for when there is time for none.
[[nodiscard]] std::vector<Line> deepen(const Task& task, Meter& meter,
                                       const std::function<Score(chess::Move)>& first_guess,
                                       const RootMoveSearch& search_move);

}  // namespace ajeeb::search
