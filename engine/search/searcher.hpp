#pragma once

#include "engine/chess/game.hpp"
#include "engine/hidden/view.hpp"
#include "engine/search/brief.hpp"

namespace ajeeb::search {

/// A game of chess, and the brief for one search of it.
struct Task {
  const chess::Game& game;
  const Limits& limits;
  const Control& control;
  const Listener& listener;
  TranspositionTable& table;
  const Character& character;
  /// In hidden-value chess. A searcher that ignores it plays as if every capture succeeded.
  const hidden::View* view = nullptr;

  [[nodiscard]] Brief brief() const { return {limits, control, listener, table, character}; }
  [[nodiscard]] std::vector<chess::Move> root_moves() const { return brief().root_moves(game); }
  [[nodiscard]] std::uint64_t seed() const { return brief().seed(game); }
};

class Searcher {
 public:
  virtual ~Searcher() = default;

  /// The best lines, best first: at least one, however soon it is stopped, and the same as it last
  /// reported. The position must have a legal move.
  virtual std::vector<Line> search(const Task& task) = 0;

  /// How the position is scored with no search ahead.
  virtual eval::Terms explain(const Task& task) = 0;
};

}  // namespace ajeeb::search
