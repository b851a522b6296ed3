#pragma once

#include "engine/eval/nnue/checkers_evaluator.hpp"
#include "engine/players/checkers_key_history.hpp"
#include "engine/search/iterative_deepening.hpp"
#include "engine/search/tree/pv_table.hpp"

namespace ajeeb::search {

/// One thread's alpha-beta search of checkers, below the root.
class CheckersSearch {
 public:
  CheckersSearch(const checkers::Game& game, eval::CheckersEvaluator evaluator,
                 TranspositionTable& table, SearchLimiter& limiter)
      : root_(game.position()),
        evaluator_(evaluator),
        table_(table),
        limiter_(limiter),
        key_history_(game) {}

  Line search_root_move(const RootMove& request);

  static constexpr int full_scale = 2 * checkers::idle_plies_to_draw;
  /// The factor by which the search multiplies an evaluation, in which `full_scale` stands for 1.
  /// It shrinks as the forty-move draw nears, so that the leading side makes progress.
  static int evaluation_scale(const checkers::Position& position) {
    return full_scale - position.idle_plies;
  }

 private:
  using Position = checkers::Position;
  class OrderedMoves;

  Score search(const Position& position, Score alpha, Score beta, int depth, int ply);
  std::optional<Score> prune_node(const Position& position, Score evaluation, Score beta, int depth,
                                  int ply);
  TTEntry search_moves(const Position& position, chess::Move first, Score alpha, Score beta,
                       int depth, int ply);
  /// PVS with LMR: tries a reduced null-window search first. The first move has no `reduction`, and
  /// gets the full window at once.
  Score search_reply(const Position& next, Score alpha, Score beta, int depth, int ply,
                     std::optional<int> reduction);
  /// Quiescence search. Captures are compulsory, so there is no stand pat.
  Score quiesce(const Position& position, Score alpha, Score beta, int ply);
  [[nodiscard]] Score evaluate(const Position& position) const;
  int& history_of(const Position& position, chess::Move move);

  Position root_;
  eval::CheckersEvaluator evaluator_;
  TranspositionTable& table_;
  SearchLimiter& limiter_;
  CheckersKeyHistory key_history_;
  PvTable pv_;
  chess::ByColor<std::array<std::array<int, 32>, 32>> history_{};
  std::array<chess::Move, max_ply + 1> killers_{};
};

}  // namespace ajeeb::search
