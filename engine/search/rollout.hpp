#pragma once

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// Ranks each move by the mean of random playouts, counting heads: enemy men lost, less a multiple
/// of its own. A node is one ply of a playout.
class Rollout final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override;
  /// Of the best move.
  eval::Terms explain(const Task& task) override;
};

}  // namespace ajeeb::search
