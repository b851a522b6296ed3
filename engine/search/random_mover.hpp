#pragma once

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// Plays a uniformly random legal move.
class RandomMover final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override {
    std::vector<chess::Move> moves = task.root_moves();
    chess::Dice(task.seed()).shuffle(moves);
    std::vector<Line> lines;
    for (std::size_t i = 0; i < std::min(task.limits.lines, moves.size()); ++i)
      lines.push_back({draw_score, {moves[i]}});
    task.listener.on_lines({.depth = 1, .selective_depth = 1, .nodes = 1}, lines);
    return lines;
  }

  eval::Terms explain(const Task& /*task*/) override { return {{"no opinion", 0}}; }
};

}  // namespace ajeeb::search
