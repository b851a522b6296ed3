// The conditions and margins for pruning, reductions and extensions; the search applies them.
#pragma once

#include <algorithm>
#include <bit>

#include "engine/search/tree/node.hpp"
#include "engine/search/tunables.hpp"

namespace ajeeb::search::selectivity {

using namespace tunables;

/// Reductions are computed in these fractions of a ply. They are integers, so that every platform
/// searches the same tree.
inline constexpr int one_ply = 256;

inline constexpr int aspiration_min_depth = 4;
/// Each fail high at the root takes a ply off the next try, up to this many.
inline constexpr int aspiration_most_reduction = 3;

/// Beyond this score only the way to mate matters.
inline bool is_won(Score score) { return score > 2000; }
inline bool is_lopsided(Score score) { return is_won(score) || is_won(-score); }

/// With such a lead the game is decided, so it costs no strength to look for a quick mate. The
/// leader's checks are then tried early, and are not pruned.
inline bool hunts_mate(Score score) { return score > 500; }

/// A score that fails high is often too hopeful, so only `percent` of its lead over beta is kept.
inline Score towards_beta(Score score, const Node& node, int percent) {
  if (is_lopsided(score) || is_lopsided(node.beta)) return score;
  return node.beta + (score - node.beta) * percent / 100;
}

/// Reverse futility pruning (RFP): the evaluation is so far above beta that no reply in the
/// remaining depth is likely to catch up.
inline bool reverse_futility(const Node& node, const StaticEval& static_eval) {
  // A high TT score may come from a sacrifice that a shallow search misjudged. So just below the
  // root, the static evaluation must be high too.
  const Score lead =
      node.ply > 1 ? static_eval.estimate : std::min(static_eval.estimate, static_eval.corrected);
  const Score margin = (rfp_margin + rfp_margin_growth * node.depth) * node.depth +
                       static_eval.uncertainty * rfp_uncertainty_percent / 100 -
                       (static_eval.improving ? rfp_improving_margin : 0);
  return node.depth <= 10 && lead - std::max(margin, 0) >= node.beta;
}

/// Razoring: the evaluation is so far below alpha that only a capture could help.
inline bool razoring(const Node& node, const StaticEval& static_eval) {
  return node.depth <= 3 && node.ply > 2 && !hunts_mate(node.alpha) &&
         static_eval.estimate + razoring_base + razoring_margin * node.depth <= node.alpha;
}

inline bool allows_null_move(const Node& node, const StaticEval& static_eval) {
  return node.cut_node && node.depth >= 3 && static_eval.estimate >= node.beta &&
         static_eval.corrected + null_move_margin_per_depth * node.depth >=
             node.beta + null_move_margin &&
         !is_won(node.beta) && (node.depth > 4 || !hunts_mate(-node.beta));
}
inline int null_move_reduction(const Node& node, const StaticEval& static_eval) {
  return (null_move_base + null_move_per_depth * node.depth) / one_ply +
         std::min((static_eval.estimate - node.beta) / null_move_lead_per_ply, 3);
}

inline constexpr int probcut_reduction = 3;
inline Score probcut_beta(const Node& node, const StaticEval& static_eval) {
  return node.beta + probcut_margin - (static_eval.improving ? probcut_improving_margin : 0);
}

/// Internal iterative reduction (IIR): a node with no TT move is searched one ply less deeply.
inline bool internal_iterative_reduction(const Node& node, bool has_tt_move) {
  return !has_tt_move && node.depth >= 4 && (node.is_pv() || node.cut_node);
}

/// Hindsight: the plies to add to a node that was reached by a reduced move, now that it is known
/// what that move did to the evaluation. `our_gain` is for the side to move here.
inline int hindsight_adjustment(const Node& node, int reduction, Score our_gain) {
  if (reduction < 2) return 0;
  if (our_gain < 0) return 1;
  return node.depth >= 2 && our_gain > hindsight_margin ? -1 : 0;
}

struct LateMove {
  int moves_tried;
  int history_score;
  bool quiet;
};

/// Late move pruning (LMP): after this many moves, the remaining quiet moves are skipped.
inline int lmp_move_count(int depth, bool improving) {
  return improving ? 4 + depth * depth * lmp_improving_percent / 100
                   : 2 + depth * depth * lmp_percent / 100;
}

/// Futility pruning: no quiet move is likely to raise the score to alpha.
inline bool futility_pruning(const Node& node, const StaticEval& static_eval, int reduced_depth,
                             const LateMove& move) {
  const Score hope = futility_base + futility_margin * reduced_depth +
                     move.history_score / futility_history_divisor;
  return reduced_depth <= 7 && static_eval.corrected + hope <= node.alpha;
}

/// The same for a capture that has failed SEE.
inline bool bad_capture_futility(const Node& node, const StaticEval& static_eval,
                                 const LateMove& move) {
  const Score hope =
      bad_capture_margin * node.depth + move.history_score / futility_history_divisor;
  return node.depth <= 6 && static_eval.corrected + hope <= node.alpha;
}

/// History pruning: at low depth, a quiet move with a very poor history is skipped.
inline bool history_pruning(int depth, int history_score) {
  return depth <= 4 && history_score < -history_pruning_margin * depth;
}

/// SEE pruning: a move that loses more than this in the exchange on its square is skipped.
inline Score see_pruning_margin(int depth, const LateMove& move) {
  if (move.quiet) return see_quiet_margin * (depth * depth + 1);
  return std::max(0, see_tactical_margin * depth + move.history_score / see_history_divisor);
}

inline constexpr int singular_min_depth = 6;
inline constexpr int singular_depth_slack = 3;
/// Singular extension: the TT move is extended by a ply if all other moves fall this far below its
/// score, and by two if they fall `double_extension_margin` further.
inline Score singular_margin(int depth) { return singular_sixteenths * depth / 16; }

/// Sixteen times the base-2 logarithm, interpolated linearly between powers of 2.
constexpr int log_sixteenths(int number) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
  return 16 * whole + (16 * number >> whole) - 16;
}

/// The part of a late move reduction (LMR) that depends on the move, in fractions of a ply. It
/// grows with the depth and the move count, and shrinks with the history score.
inline int lmr_for_move(int depth, const LateMove& move) {
  return lmr_base +
         log_sixteenths(depth) * log_sixteenths(move.moves_tried + 1) * lmr_log_product / 256 -
         move.history_score / lmr_history_divisor - (move.quiet ? 0 : lmr_tactical);
}

/// The part that all moves of a node share. Where correction history has had to change the
/// evaluation much, the position is hard to judge, and so is reduced less.
inline int lmr_for_node(const Node& node, const StaticEval& static_eval) {
  return (node.cut_node ? lmr_cut_node : 0) + (static_eval.improving ? 0 : lmr_not_improving) -
         (node.is_pv() ? lmr_pv : 0) - (node.was_pv ? lmr_was_pv : 0) -
         static_eval.uncertainty * lmr_uncertainty / 64;
}

/// `lmr_many_cutoffs` is added once this many of the node's children have failed high.
inline constexpr int many_cutoffs = 3;

inline bool allows_lmr(const Node& node, int moves_tried) {
  return node.depth >= 3 && moves_tried >= (node.is_pv() ? 2 : 1);
}

inline int whole_plies(const Node& node, int reduction) {
  return std::clamp(reduction / one_ply, 0, node.depth - 2);
}

/// LMR is cut at the root, where a sacrifice that is overlooked is never played. A won endgame
/// keeps the full reduction, since it needs the depth more.
inline int lmr_at_root(const Node& node, int reduction) {
  return is_lopsided(node.alpha) ? reduction : reduction * lmr_root_percent / 100;
}

/// A reduced move that beats alpha is searched again: a ply deeper than usual if it beat the best
/// score by much, and a ply shallower if by little.
inline int research_adjustment(Score lead_over_best) {
  if (lead_over_best > deeper_margin) return 1;
  return lead_over_best < shallower_margin ? -1 : 0;
}

/// Once a move has raised alpha, it is probably the best, so the rest are searched less deeply.
inline bool reduces_after_raising_alpha(const Node& node) {
  return node.depth > 3 && node.depth < 14 && !hunts_mate(std::abs(node.alpha));
}

/// The depth that a cutoff counts for in the history. It is more if the evaluation did not foresee
/// the cutoff, and if the score is far above beta.
inline int cutoff_weight(const Node& node, const StaticEval& static_eval, Score score) {
  const bool is_surprise = static_eval.corrected != no_score && static_eval.corrected < node.beta;
  return node.depth + (is_surprise ? 1 : 0) + (score > node.beta + strong_cutoff_margin ? 1 : 0);
}

}  // namespace ajeeb::search::selectivity
