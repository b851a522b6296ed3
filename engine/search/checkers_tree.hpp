#pragma once

#include "engine/eval/checkers_standard.hpp"
#include "engine/search/checkers_path.hpp"
#include "engine/search/deepening.hpp"
#include "engine/search/variations.hpp"

namespace ajeeb::search {

/// One thread's alpha-beta search of checkers, below the root.
class CheckersTree {
 public:
  CheckersTree(const checkers::Game& game, eval::CheckersStandard evaluator,
               TranspositionTable& table, Meter& meter)
      : root_(game.position()), evaluator_(evaluator), table_(table), meter_(meter), path_(game) {}

  Line search_root_move(const RootMove& request);

 private:
  using Position = checkers::Position;
  class Plays;

  Score search(const Position& position, Score alpha, Score beta, int depth, int ply);
  std::optional<Score> cut_short(const Position& position, Score evaluation, Score beta, int depth,
                                 int ply);
  Finding try_plays(const Position& position, chess::Move first, Score alpha, Score beta, int depth,
                    int ply);
  /// With a null window first, and less deeply, unless it is the first move.
  Score search_reply(const Position& next, Score alpha, Score beta, int depth, int ply,
                     std::optional<int> reduction);
  /// Plays out the captures, which are compulsory.
  Score quiesce(const Position& position, Score alpha, Score beta, int ply);
  [[nodiscard]] Score evaluate(const Position& position) const;
  int& history_of(const Position& position, chess::Move move);

  Position root_;
  eval::CheckersStandard evaluator_;
  TranspositionTable& table_;
  Meter& meter_;
  CheckersPath path_;
  Variations variations_;
  chess::ByColor<std::array<std::array<int, 32>, 32>> history_{};
  std::array<chess::Move, max_ply + 1> killers_{};
};

}  // namespace ajeeb::search
