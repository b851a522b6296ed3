// The conditions and margins for pruning, reductions and extensions; tree_search.hpp applies them.
// The numbers are round ones that were chosen by reasoning and tried together in matches; none has
// been tuned by itself.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/search/node.hpp"

namespace ajeeb::search::selectivity {

inline constexpr int aspiration_min_depth = 4;
inline constexpr Score aspiration_window = 16;

/// Beyond this score only the way to mate matters, so pruning by material margins is switched off.
constexpr bool is_lopsided(Score score) { return score > 2000 || score < -2000; }

/// A king is in danger if at least this many squares around it are attacked, and it has at most
/// this many flight squares. The search then prunes less, and reduces the attacking moves less.
inline constexpr int king_danger_min_attacked_squares = 3;
inline constexpr int king_danger_max_flight_squares = 1;
/// The attacker keeps enough depth for a quiet move after a null move.
inline constexpr int king_danger_min_null_move_depth = 2;

/// Reverse futility pruning (RFP): the evaluation is so far above beta that no reply in the
/// remaining depth is likely to catch up.
constexpr bool reverse_futility(const Node& node, const StaticEval& static_eval) {
  // A high TT score may come from a sacrifice that a shallow search misjudged. So just below the
  // root, the static evaluation must be high too.
  const Score lead =
      node.ply > 1 ? static_eval.estimate : std::min(static_eval.estimate, static_eval.corrected);
  return node.depth <= 8 && lead - 70 * node.depth + (static_eval.improving ? 50 : 0) >= node.beta;
}

/// Razoring: the evaluation is so far below alpha that only a capture could help.
constexpr bool razoring(const Node& node, const StaticEval& static_eval) {
  return node.depth <= 3 && node.ply > 2 &&
         static_eval.estimate + 100 + 200 * node.depth <= node.alpha;
}

inline constexpr int null_move_min_depth = 3;
constexpr int null_move_reduction(const Node& node, const StaticEval& static_eval) {
  return 3 + node.depth / 4 + std::min((static_eval.estimate - node.beta) / 180, 3);
}

/// Internal iterative reduction (IIR): from this depth, a node with no TT move is searched one ply
/// less deeply.
inline constexpr int iir_min_depth = 4;

/// Late move pruning (LMP): after this many moves, the remaining quiet moves are skipped.
constexpr int lmp_move_count(int depth, bool improving) {
  return improving ? 4 + depth * depth : 2 + depth * depth / 2;
}

/// Futility pruning: no quiet move is likely to raise the score to alpha.
constexpr bool futility_pruning(const Node& node, const StaticEval& static_eval,
                                int reduced_depth) {
  return reduced_depth <= 7 && static_eval.corrected + 110 + 90 * reduced_depth <= node.alpha;
}

/// History pruning: at low depth, a quiet move with a very poor history is skipped.
constexpr bool history_pruning(int depth, int history_score) {
  return depth <= 4 && history_score < -5000 * depth;
}

/// SEE pruning: a move that loses more than this in the exchange on its square is skipped.
constexpr Score see_pruning_margin(int depth, bool quiet) {
  return quiet ? 20 * depth * depth + 20 : 95 * depth;
}

/// Delta pruning in quiescence search: the most that a capture is assumed to gain beyond material.
inline constexpr Score delta_margin = 150;

inline constexpr int singular_min_depth = 6;
inline constexpr int singular_depth_slack = 3;
/// Singular extension: the TT move is extended by a ply if all other moves fall this far below its
/// score.
constexpr Score singular_margin(int depth) { return 3 * depth / 2; }
/// It is extended by two plies if they fall this much further.
inline constexpr Score double_extension_margin = 25;

/// Reductions are computed in these fractions of a ply. They are integers, so that every platform
/// searches the same tree.
inline constexpr int one_ply = 256;

/// Sixteen times the base-2 logarithm, interpolated linearly between powers of 2.
constexpr int log_sixteenths(int number) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
  return 16 * whole + (16 * number >> whole) - 16;
}

struct LateMove {
  int moves_tried;
  int history_score;
  bool quiet;
  bool improving;
};

/// The base of late move reductions (LMR), in fractions of a ply. It grows with the depth and the
/// move count, and shrinks with the history score.
constexpr int lmr_base_reduction(int depth, const LateMove& move) {
  return 3 * one_ply / 4 + log_sixteenths(depth) * log_sixteenths(move.moves_tried + 1) * 2 / 9 -
         move.history_score / 36;
}

/// The LMR reduction for a move, in whole plies.
constexpr int lmr_reduction(const Node& node, const LateMove& move) {
  if (node.depth < 3 || move.moves_tried < (node.is_pv() ? 3 : 2)) return 0;
  int reduction = lmr_base_reduction(node.depth, move);
  if (!move.quiet) reduction -= 3 * one_ply / 2;
  if (node.is_pv()) reduction -= one_ply;
  if (node.cut_node) reduction += one_ply;
  if (!move.improving) reduction += one_ply / 2;
  return std::clamp(reduction / one_ply, 0, node.depth - 2);
}

/// LMR is halved at the root, where a sacrifice that is overlooked is never played. A won endgame
/// keeps the full reduction, since it needs the depth more.
constexpr int lmr_root_reduction(const Node& node, int lmr_plies) {
  return is_lopsided(node.alpha) ? lmr_plies : lmr_plies / 2;
}

}  // namespace ajeeb::search::selectivity
