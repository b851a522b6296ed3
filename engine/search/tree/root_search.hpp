#pragma once

#include "engine/search/iterative_deepening.hpp"
#include "engine/search/tree/tree_search.hpp"

namespace ajeeb::search {

/// One thread's search of the root moves, one at a time, with aspiration windows.
template <class Rules>
class RootSearch {
 public:
  using State = typename Rules::State;

  RootSearch(const Rules& rules, const State& root, const ChessSearchContext& context,
             SearchLimiter& limiter, ThreadHistories& histories)
      : thread_(rules, root, context, limiter, histories),
        tree_(thread_, Rules::plays_to_win && thread_.selective
                           ? std::min(context.limits.tablebase_men, tablebases::most_men())
                           : 0),
        root_(root) {
    thread_.correction.locate(Rules::position(root), thread_.stack[0]);
    thread_.evaluate_node(root, 0, std::nullopt);
    thread_.stack[0].survey(Rules::position(root));
  }

  /// The static evaluation after `move`.
  Score first_guess(chess::Move move) {
    const auto static_score = [&](const State& next, const Node&) {
      thread_.evaluator.enter(next, 1);
      return -thread_.evaluator.evaluate(next, 1);
    };
    return thread_.try_move(root_, move, {-infinite_score, infinite_score, 0, 0}, static_score)
        .score;
  }

  Line search(const RootMove& request) {
    const Node node{request.alpha, infinite_score,      request.depth, 0,
                    false,         chess::Move::none(), true};
    if (request.place == 0) thread_.stack[1].cutoffs = thread_.stack[2].cutoffs = 0;
    if (request.alpha == -infinite_score)
      return aspiration_search(request, node, {.score = request.expected});

    const Node null_window{node.alpha, node.alpha + 1, node.depth, 0};
    const int plies = reduction(request, node);
    const Score score =
        thread_
            .try_move(root_, request.move, null_window,
                      [&](const State& next, const Node& here) {
                        return tree_.search_late_move(next, here, plies, here.alpha);
                      })
            .score;
    if (score <= request.alpha || thread_.limiter.expired()) return {score, {request.move}};
    return aspiration_search(request, node, lower_bound(request, score));
  }

 private:
  int reduction(const RootMove& request, const Node& node) {
    using namespace selectivity;
    const chess::Position& position = Rules::position(root_);
    if (!thread_.selective || !allows_lmr(node, request.place)) return 0;
    const LateMove late{request.place,
                        thread_.history.score(thread_.stack[0], position, request.move),
                        is_quiet(position, request.move)};
    const int sum = lmr_for_node(node, {.improving = true}) + lmr_for_move(node.depth, late);
    return whole_plies(node, Rules::plays_to_win ? lmr_at_root(node, sum) : sum);
  }

  /// What is known of a move that failed high. It is played if time runs out, but not in a game
  /// that is already won: there only an exact score shows progress. A mate is reported only with
  /// its whole line, which a bound does not have.
  static Line lower_bound(const RootMove& request, Score score) {
    const bool won = selectivity::is_won(request.alpha);
    return {.score = std::min(score, eval::max_evaluation),
            .moves = {request.move},
            .bound = won || is_loss(score) ? Bound::exact : Bound::lower};
  }

  /// Searches a narrow window around the score that is `known` or expected, and widens it after
  /// each fail high or fail low. If time runs out, it returns the last lower bound, if there is
  /// one.
  Line aspiration_search(const RootMove& request, const Node& widest, Line known) {
    Node node = widest;
    Score margin = tunables::aspiration_window;
    if (node.depth >= selectivity::aspiration_min_depth && !is_proven(known.score)) {
      node.alpha = std::max(widest.alpha, known.score - margin);
      node.beta = known.score + margin;
    }
    for (;; margin = margin * tunables::aspiration_growth_percent / 100 + 1) {
      const auto [score, continues] = tree_.search_first_move(root_, request.move, node, 0);
      if (thread_.limiter.expired()) return known;
      if (score >= node.beta) {
        known = lower_bound(request, score);
        request.on_bound(score, Bound::lower);
        node.beta = std::min(widest.beta, score + margin);
        if (thread_.selective && Rules::plays_to_win && !selectivity::is_lopsided(score))
          node.depth =
              std::max(node.depth - 1, widest.depth - selectivity::aspiration_most_reduction);
      } else if (score <= node.alpha && node.alpha > widest.alpha) {
        known = {};
        request.on_bound(score, Bound::upper);
        node.beta = node.alpha + (node.beta - node.alpha + 1) / 2;
        node.alpha = std::max(widest.alpha, score - margin);
        node.depth = widest.depth;
      } else {
        thread_.pv.extend(0, request.move, continues);
        return {score, thread_.pv.at(0)};
      }
    }
  }

  ThreadData<Rules> thread_;
  TreeSearch<Rules> tree_;
  const State& root_;
};

}  // namespace ajeeb::search
