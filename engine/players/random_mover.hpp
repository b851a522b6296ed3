#pragma once

#include "engine/search/searcher.hpp"

namespace ajeeb::search {

/// The moves in a uniformly random order.
template <class Game>
std::vector<Line> choose_at_random(const Game& game, const SearchContext& context) {
  std::vector<chess::Move> moves = context.root_moves(game);
  chess::Rng(context.seed(game)).shuffle(moves);
  std::vector<Line> lines;
  for (std::size_t i = 0; i < std::min(context.limits.lines, moves.size()); ++i)
    lines.push_back({draw_score, {moves[i]}});
  context.listener.on_lines({.depth = 1, .selective_depth = 1, .nodes = 1}, lines);
  return lines;
}

class RandomMover final : public Searcher {
 public:
  std::vector<Line> search(const ChessSearchContext& context) override {
    return choose_at_random(context.game, context.common());
  }

  eval::Terms explain(const ChessSearchContext& /*context*/) override {
    return {{"no opinion", 0}};
  }
};

}  // namespace ajeeb::search
