#pragma once

#include <functional>
#include <vector>

#include "engine/chess/game.hpp"
#include "engine/hidden/view.hpp"
#include "engine/search/character.hpp"
#include "engine/search/control.hpp"
#include "engine/search/transposition_table.hpp"

namespace ajeeb::search {

/// A root move, the play expected after it, and its score.
struct Line {
  Score score = -infinite_score;
  std::vector<chess::Move> moves;
  std::uint64_t effort = 0;  ///< The nodes that the root move has had.
};

struct Progress {
  int depth = 0;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Milliseconds elapsed{};
  int table_fullness = 0;  ///< In thousandths.
  std::uint64_t tablebase_hits = 0;
};

/// How a search reports. It calls these on its own threads, one at a time.
struct Listener {
  /// The best lines so far, best first.
  std::function<void(const Progress&, const std::vector<Line>&)> on_lines = [](auto&&...) {};
  /// About once a second: the root move being searched, and its place in the order, from 1.
  std::function<void(const Progress&, chess::Move, std::size_t)> on_heartbeat = [](auto&&...) {};
  /// Something for the person to read.
  std::function<void(const std::string&)> on_remark = [](auto&&...) {};
};

/// All that one search works with.
struct Task {
  const chess::Game& game;
  const Limits& limits;
  const Control& control;
  const Listener& listener;
  TranspositionTable& table;
  const Character& character;
  /// In hidden-value chess. A searcher that ignores it plays as if every capture succeeded.
  const hidden::View* view = nullptr;

  /// The moves to choose among.
  [[nodiscard]] std::vector<chess::Move> root_moves() const;
  /// For random choices. With a fixed `Seed` it depends only on that and the game.
  [[nodiscard]] std::uint64_t seed() const;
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
