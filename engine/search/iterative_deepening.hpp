#pragma once

#include <functional>

#include "engine/search/limiter.hpp"

namespace ajeeb::search {

/// A request to search one root move. The resulting PV need be right only if its score is above
/// `alpha`.
struct RootMove {
  chess::Move move;
  int place;  ///< In the order of search, from 0.
  int depth;
  Score alpha;
  Score expected;  ///< Its last score, if it was among the best.
  /// To be called when its score falls outside an aspiration window.
  const std::function<void(Score, Bound)>& on_bound;
};

/// If the search is interrupted, the result counts only if it is a lower bound.
using RootMoveSearch = std::function<Line(const RootMove&)>;

/// Iterative deepening: ranks the root moves one ply deeper at a time until a limit is reached.
/// `first_guess` scores a move statically, in case there is no time to search.
[[nodiscard]] std::vector<Line> deepen(const SearchContext& context,
                                       const std::vector<chess::Move>& moves,
                                       SearchLimiter& limiter,
                                       const std::function<Score(chess::Move)>& first_guess,
                                       const RootMoveSearch& search_move);

}  // namespace ajeeb::search
