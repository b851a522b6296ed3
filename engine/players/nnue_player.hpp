#pragma once

#include "engine/search/tree/thread_pool.hpp"

namespace ajeeb::search {

/// The `standard` opponent: the full alpha-beta search, with an incrementally updated NNUE.
class NnuePlayer final : public Searcher {
 public:
  std::vector<Line> search(const ChessSearchContext& context) override;
  eval::Terms explain(const ChessSearchContext& context) override;

 private:
  ThreadPool threads_;
};

}  // namespace ajeeb::search
