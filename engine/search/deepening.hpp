#pragma once

#include <functional>

#include "engine/search/meter.hpp"

namespace ajeeb::search {

/// A root move to be scored. Its line need be right only if its score is above `alpha`.
struct RootMove {
  chess::Move move;
  int place;  ///< In the order of search, from 0.
  int depth;
  Score alpha;
  Score expected;  ///< Its last score, if it was among the best.
};

using RootMoveSearch = std::function<Line(const RootMove&)>;

/// Iterative deepening: ranks the root moves one ply deeper at a time until a limit is met.
/// `first_guess` scores a move with no search, for when there is time for none.
[[nodiscard]] std::vector<Line> deepen(const Brief& brief, const std::vector<chess::Move>& moves,
                                       Meter& meter,
                                       const std::function<Score(chess::Move)>& first_guess,
                                       const RootMoveSearch& search_move);

}  // namespace ajeeb::search
