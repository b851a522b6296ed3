#include "engine/policy/shallow_search.hpp"

#include "engine/eval/endgame.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/eval/nnue/embed.hpp"
#include "engine/search/ordering/checking_squares.hpp"
#include "engine/search/ordering/see.hpp"
#include "engine/search/tree/key_history.hpp"

AJEEB_EMBED(scorer, AJEEB_SCORER_FILE)

namespace ajeeb::policy {
namespace {

using chess::Move;
using chess::Position;
using eval::Score;

class ShallowSearch {
 public:
  ShallowSearch(const eval::Network& network, const chess::Game& game)
      : root_(game.position()), accumulators_(network, root_, deepest_ply), history_(game) {}

  ShallowScore score(Move move) {
    const Position next = root_.after(move);
    accumulators_.enter(next, 1);
    history_.enter(next, 1);
    const Score for_them = evaluate(next, 1);
    const chess::MoveList replies = next.legal_moves();
    if (history_.is_draw(next, 1) || (replies.empty() && !next.in_check()))
      return {-for_them, search::draw_score};
    return {-for_them,
            -best_of(next.in_check() ? replies : forcing(next, replies), next, 1,
                     next.in_check() ? search::mated_at(1) : for_them, search::infinite_score)};
  }

 private:
  static constexpr int deepest_ply = 7;

  static chess::MoveList forcing(const Position& position, const chess::MoveList& moves) {
    const search::CheckingSquares checks(position);
    chess::MoveList chosen;
    for (const Move move : moves) {
      if (position.is_capture(move) || move.kind() == Move::Kind::promotion ||
          checks.reached_by(position, move))
        chosen.push_back(move);
    }
    return chosen;
  }

  Score evaluate(const Position& position, int ply) {
    return eval::with_endgame_rules(position, accumulators_.evaluate(ply));
  }

  Score quiesce(const Position& position, int ply, Score alpha, Score beta) {
    accumulators_.enter(position, ply);
    if (position.in_check() && ply < deepest_ply)
      return best_of(position.legal_moves(), position, ply, std::max(alpha, search::mated_at(ply)),
                     beta);
    alpha = std::max(alpha, evaluate(position, ply));
    if (alpha >= beta || ply == deepest_ply) return alpha;
    return best_of(position.tactical_moves(), position, ply, alpha, beta);
  }

  /// Tries the largest victims first, and no move that loses the exchange unless in check.
  Score best_of(chess::MoveList moves, const Position& position, int ply, Score alpha, Score beta) {
    for (std::size_t done = 0; done < moves.size() && alpha < beta; ++done) {
      for (std::size_t later = done + 1; later < moves.size(); ++later) {
        if (search::victim_value(position, moves[later]) >
            search::victim_value(position, moves[done]))
          std::swap(moves[later], moves[done]);
      }
      const Move move = moves[done];
      if (move.kind() == Move::Kind::promotion && move.promotion() != chess::PieceType::queen)
        continue;
      if (position.in_check() || search::see_ge(position, move, 0))
        alpha = std::max(alpha, -quiesce(position.after(move), ply + 1, -beta, -alpha));
    }
    return alpha;
  }

  const Position& root_;
  eval::AccumulatorStack accumulators_;
  search::KeyHistory history_;
};

}  // namespace

std::vector<ShallowScore> shallow_scores(const chess::Game& game, std::span<const Move> moves) {
  static const auto network = eval::Network::parse(embedded_scorer());
  ShallowSearch search(*network, game);
  std::vector<ShallowScore> results;
  results.reserve(moves.size());
  for (const Move move : moves) results.push_back(search.score(move));
  return results;
}

}  // namespace ajeeb::policy
