#pragma once

#include "engine/search/alpha_beta.hpp"
#include "engine/search/minimax.hpp"

namespace ajeeb::search {

/// The legal moves, by what each seems to gain in material and towards the centre.
[[nodiscard]] std::vector<chess::Move> moves_by_promise(const chess::Position& position);

/// Chess as a GameTree, from the present position of a game.
template <eval::Evaluator Evaluator>
class ChessTree {
 public:
  using State = chess::Position;
  using Move = chess::Move;

  /// Once a `meter` has expired, every position counts as the end.
  ChessTree(const chess::Game& game, Evaluator evaluator, Meter* meter = nullptr)
      : evaluator_(std::move(evaluator)), path_(game), meter_(meter) {}

  std::optional<Score> verdict(const State& position, int ply) {
    if (meter_ != nullptr) {
      if (meter_->expired()) return draw_score;
      meter_->count_node(ply);
    }
    path_.enter(position, ply);
    if (position.legal_moves().empty()) return position.in_check() ? mated_at(ply) : draw_score;
    if (ply > 0 && path_.is_draw(position, ply)) return draw_score;
    return std::nullopt;
  }
  [[nodiscard]] Score evaluate(const State& position) const {
    return evaluator_.evaluate(position);
  }
  static std::vector<Move> moves(const State& position) { return moves_by_promise(position); }
  static State after(const State& position, Move move) { return position.after(move); }

 private:
  Evaluator evaluator_;
  Path path_;
  Meter* meter_;
};

/// Plays by Minimax with alpha-beta. It sees nothing past its depth, not even a recapture, which is
/// what lets a beginner beat it.
template <eval::Evaluator Evaluator>
class Textbook final : public Evaluating<Evaluator> {
 public:
  std::vector<Line> search(const Task& task) override {
    const chess::Position& root = task.game.position();
    Meter meter(task.brief());
    ChessTree tree(task.game, this->evaluator_for(task), &meter);
    Minimax minimax(tree, Pruning::alpha_beta);
    return deepen(
        task.brief(), task.root_moves(), meter,
        [&](chess::Move move) { return -tree.evaluate(root.after(move)); },
        [&](const RootMove& request) {
          const auto [score, line] =
              minimax.search_move(root, request.move, request.depth, request.alpha);
          return Line{score, line};
        });
  }
};

}  // namespace ajeeb::search
