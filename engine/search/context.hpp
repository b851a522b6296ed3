// The input and output of a search, for any game.
#pragma once

#include <functional>
#include <vector>

#include "engine/chess/rng.hpp"
#include "engine/search/control.hpp"
#include "engine/search/options.hpp"
#include "engine/search/transposition_table.hpp"

namespace ajeeb::search {

/// A principal variation (PV) and its score. The first move is the root move.
struct Line {
  Score score = -infinite_score;
  std::vector<chess::Move> moves;
  std::uint64_t effort = 0;    ///< The nodes spent on the root move.
  Bound bound = Bound::exact;  ///< Otherwise the score is only a bound, and the line has one move.
  bool is_tablebase_draw = false;
};

struct Progress {
  int depth = 0;
  int selective_depth = 0;
  std::uint64_t nodes = 0;
  Milliseconds elapsed{};
  int hashfull = 0;  ///< In thousandths.
  std::uint64_t tablebase_hits = 0;
};

/// The callbacks through which a search reports. It calls them on its own threads, one at a time.
struct Listener {
  /// The best lines so far, best first.
  std::function<void(const Progress&, const std::vector<Line>&)> on_lines = [](auto&&...) {};
  /// In a long search, a root move whose score has fallen outside its aspiration window.
  std::function<void(const Progress&, const Line&)> on_bound = [](auto&&...) {};
  /// About once a second: the root move being searched, and its place in the order, from 1.
  std::function<void(const Progress&, chess::Move, std::size_t)> on_current_move = [](auto&&...) {};
  /// A message for the user, which UCI sends as `info string`.
  std::function<void(const std::string&)> on_message = [](auto&&...) {};
};

/// What every search is given, whatever its game.
struct SearchContext {
  const Limits& limits;
  const Control& control;
  const Listener& listener;
  TranspositionTable& table;
  const SearchOptions& options;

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

  /// A seed for random choices. With a fixed `Seed` option it depends only on that and the game.
  template <class Game>
  [[nodiscard]] std::uint64_t seed(const Game& game) const {
    if (options.seed == 0) return chess::Rng::fresh_seed();
    return chess::Rng(options.seed).bits() ^ game.position().key() ^ game.moves().size();
  }
};

}  // namespace ajeeb::search
