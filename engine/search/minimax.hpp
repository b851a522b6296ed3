#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Any game of two players who take turns. Scores are for the one to move.
template <class T>
concept GameTree = requires(T tree, const typename T::State state, typename T::Move move, int ply) {
  { tree.verdict(state, ply) } -> std::same_as<std::optional<Score>>;  // If the game is over.
  { tree.evaluate(state) } -> std::same_as<Score>;
  { *tree.moves(state).begin() } -> std::convertible_to<typename T::Move>;  // The likeliest first.
  { tree.after(state, move) } -> std::same_as<typename T::State>;
};

enum class Pruning : bool { none, alpha_beta };

/// Minimax as the textbooks give it, in its negamax form. It is slow, and plainly right.
template <GameTree Tree>
class Minimax {
 public:
  struct Result {
    Score score = -infinite_score;
    std::vector<typename Tree::Move> line;
  };

  Minimax(Tree& tree, Pruning pruning) : tree_(tree), pruning_(pruning) {}

  Result search(const typename Tree::State& state, int depth, int ply = 0,
                Score alpha = -infinite_score, Score beta = infinite_score) {
    ++calls_;
    if (const auto verdict = tree_.verdict(state, ply)) return {*verdict, {}};
    if (depth == 0) return {tree_.evaluate(state), {}};

    Result best;
    for (const typename Tree::Move move : tree_.moves(state)) {
      Result reply =
          search(tree_.after(state, move), depth - 1, ply + 1, -beta, -std::max(alpha, best.score));
      if (-reply.score <= best.score) continue;
      best = {-reply.score, std::move(reply.line)};
      best.line.insert(best.line.begin(), move);
      // The opponent has a better choice earlier on, and will never allow this position.
      if (pruning_ == Pruning::alpha_beta && best.score >= beta) break;
    }
    return best;
  }

  [[nodiscard]] std::uint64_t calls() const { return calls_; }

 private:
  Tree& tree_;
  Pruning pruning_;
  std::uint64_t calls_ = 0;
};

}  // namespace ajeeb::search
