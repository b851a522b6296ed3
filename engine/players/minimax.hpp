#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Any game of two players who take turns. Scores are for the one to move.
template <class T>
concept GameTree = requires(T tree, const typename T::State state, typename T::Move move, int ply) {
  {
    tree.terminal_score(state, ply)
    } -> std::same_as<std::optional<Score>>;  // Set if the game is over.
  { tree.evaluate(state) } -> std::same_as<Score>;
  { *tree.moves(state).begin() } -> std::convertible_to<typename T::Move>;  // Best first.
  { tree.after(state, move) } -> std::same_as<typename T::State>;
};

enum class Pruning : bool { none, alpha_beta };

/// Plain minimax in its negamax form. It is slow but simple, so tests use it as an oracle.
template <GameTree Tree>
class Minimax {
 public:
  using Move = typename Tree::Move;

  struct Result {
    Score score = -infinite_score;
    std::vector<Move> line;
  };

  Minimax(Tree& tree, Pruning pruning) : tree_(tree), pruning_(pruning) {}

  Result search(const typename Tree::State& state, int depth, int ply = 0,
                Score alpha = -infinite_score, Score beta = infinite_score) {
    ++calls_;
    if (const auto terminal_score = tree_.terminal_score(state, ply)) return {*terminal_score, {}};
    if (depth == 0) return {tree_.evaluate(state), {}};

    Result best;
    for (const Move move : killer_first(tree_.moves(state), ply)) {
      Result reply =
          search(tree_.after(state, move), depth - 1, ply + 1, -beta, -std::max(alpha, best.score));
      if (-reply.score <= best.score) continue;
      best = {-reply.score, std::move(reply.line)};
      best.line.insert(best.line.begin(), move);
      // The opponent has a better choice earlier on, and will never allow this position.
      if (pruning_ == Pruning::alpha_beta && best.score >= beta) {
        killers_[ply] = move;
        break;
      }
    }
    return best;
  }

  /// The worth of one move at the root, which is exact if it is above `alpha`.
  Result search_move(const typename Tree::State& root, Move move, int depth,
                     Score alpha = -infinite_score) {
    auto [score, line] = search(tree_.after(root, move), depth - 1, 1, -infinite_score, -alpha);
    line.insert(line.begin(), move);
    return {-score, std::move(line)};
  }

  [[nodiscard]] std::uint64_t calls() const { return calls_; }

 private:
  /// The killer heuristic: the move that last caused a cutoff at this ply often causes the next.
  template <class Moves>
  std::vector<Move> killer_first(const Moves& moves, int ply) const {
    std::vector<Move> ordered(moves.begin(), moves.end());
    if (!killers_.contains(ply)) return ordered;
    const auto killer = std::find(ordered.begin(), ordered.end(), killers_.at(ply));
    if (killer != ordered.end()) std::rotate(ordered.begin(), killer, killer + 1);
    return ordered;
  }

  Tree& tree_;
  Pruning pruning_;
  std::uint64_t calls_ = 0;
  std::map<int, Move> killers_;
};

}  // namespace ajeeb::search
