#pragma once

#include <algorithm>
#include <cmath>

#include "engine/search/tree/node.hpp"

namespace ajeeb::search {

/// An expectimax chance node: a move that may fail, and whose failure is already scored. It
/// averages expected results and not centipawns, so a winning side avoids risk and a losing side
/// seeks it. The average is never a mate score.
class ChanceNode {
 public:
  /// `chance` is above 0.
  ChanceNode(double chance, Score failure) : chance_(chance), failure_(expected_result(failure)) {}

  [[nodiscard]] Score average(Score success) const {
    return to_score(chance_ * expected_result(success) + (1 - chance_) * failure_);
  }

  /// The move's score, within `node`'s window or else as a bound. `search(node)` scores the
  /// success.
  template <class Search>
  MoveResult score(const Node& node, Search search) const {
    if (const Score best = average(mate_score); best <= node.alpha) return {best, false};
    if (const Score worst = average(-mate_score); worst >= node.beta) return {worst, false};

    Node success = node;
    success.alpha = needed_for(node.alpha);
    success.beta =
        std::max(node.is_pv() ? needed_for(node.beta) : -infinite_score, success.alpha + 1);
    const Score found = search(success);
    // Rounding must not turn a bound into a score within the window.
    if (found <= success.alpha) return {std::min(average(found), node.alpha)};
    return {found >= success.beta ? std::max(average(found), node.beta) : average(found)};
  }

 private:
  /// A lead of this many centipawns is halfway from a draw to a win.
  static constexpr double halfway_lead = 600;

  /// Maps a score to a result from -1, a sure loss, to 1.
  static double expected_result(Score score) {
    const double lead = std::clamp(score, -eval::max_evaluation, eval::max_evaluation);
    return lead / (std::abs(lead) + halfway_lead);
  }

  static Score to_score(double expected) {
    return static_cast<Score>(std::lround(halfway_lead * expected / (1 - std::abs(expected))));
  }

  /// The score of a success that makes the average `wanted`.
  [[nodiscard]] Score needed_for(Score wanted) const {
    const double needed = (expected_result(wanted) - (1 - chance_) * failure_) / chance_;
    if (std::abs(needed) >= expected_result(mate_score))
      return needed < 0 ? -infinite_score : infinite_score;
    return to_score(needed);
  }

  double chance_;
  double failure_;
};

}  // namespace ajeeb::search
