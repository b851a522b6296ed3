#pragma once

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// The moves in a uniformly random order.
template <class Game>
std::vector<Line> choose_at_random(const Game& game, const Brief& brief) {
  std::vector<chess::Move> moves = brief.root_moves(game);
  chess::Dice(brief.seed(game)).shuffle(moves);
  std::vector<Line> lines;
  for (std::size_t i = 0; i < std::min(brief.limits.lines, moves.size()); ++i)
    lines.push_back({draw_score, {moves[i]}});
  brief.listener.on_lines({.depth = 1, .selective_depth = 1, .nodes = 1}, lines);
  return lines;
}

class RandomMover final : public Searcher {
 public:
  std::vector<Line> search(const Task& task) override {
    return choose_at_random(task.game, task.brief());
  }

  eval::Terms explain(const Task& /*task*/) override { return {{"no opinion", 0}}; }
};

}  // namespace ajeeb::search
