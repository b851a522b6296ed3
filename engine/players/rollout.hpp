#pragma once

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// Flat Monte Carlo search: ranks each move by the mean of random playouts. A playout scores the
/// enemy men lost, less a multiple of the own men lost. A node is one ply of a playout.
class Rollout final : public Searcher {
 public:
  std::vector<Line> search(const ChessSearchContext& context) override;
  /// Explains the score of the best move.
  eval::Terms explain(const ChessSearchContext& context) override;
};

}  // namespace ajeeb::search
