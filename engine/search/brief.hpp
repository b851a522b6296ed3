// What a search is given and gives back, whatever its game.
#pragma once

#include <functional>
#include <vector>

#include "engine/chess/dice.hpp"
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

struct Brief {
  const Limits& limits;
  const Control& control;
  const Listener& listener;
  TranspositionTable& table;
  const Character& character;

  /// The moves to choose among.
  template <class Game>
  [[nodiscard]] std::vector<chess::Move> root_moves(const Game& game) const {
    const std::vector<chess::Move>& allowed = limits.root_moves;
    std::vector<chess::Move> moves;
    for (const chess::Move move : game.position().legal_moves()) {
      if (allowed.empty() || std::find(allowed.begin(), allowed.end(), move) != allowed.end())
        moves.push_back(move);
    }
    return moves;
  }

  /// For random choices. With a fixed `Seed` it depends only on that and the game.
  template <class Game>
  [[nodiscard]] std::uint64_t seed(const Game& game) const {
    if (character.seed == 0) return chess::Dice::fresh_seed();
    return chess::Dice(character.seed).bits() ^ game.position().key() ^ game.moves().size();
  }
};

}  // namespace ajeeb::search
