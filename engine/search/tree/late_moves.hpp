#pragma once

#include "engine/search/ordering/see.hpp"
#include "engine/search/tree/thread_data.hpp"

namespace ajeeb::search {

/// Decides which of a node's late moves to prune, and how far to reduce the others.
template <class Rules>
class LateMoves {
 public:
  using LateMove = selectivity::LateMove;

  LateMoves(ThreadData<Rules>& thread, const chess::Position& position, const Node& node,
            const StaticEval& static_eval, const std::optional<TTEntry>& tt_entry)
      : position_(position),
        frame_(thread.stack[node.ply]),
        static_eval_(static_eval),
        reduces_(thread.selective),
        prunes_(thread.selective && position.has_pieces(position.side_to_move()) &&
                !is_mop_up(position.board(), position.side_to_move())),
        node_reduction_(selectivity::lmr_for_node(node, static_eval) +
                        (tt_entry ? reduction_for_tt_entry(node, *tt_entry) : 0)) {}

  /// Tries LMP, futility, history and SEE pruning, and returns whether to skip `move`. The first
  /// two also make `picker` skip the remaining quiet moves.
  bool prunes(chess::Move move, const Node& node, const LateMove& late, MovePicker& picker) const {
    using namespace selectivity;
    if (!prunes_ || picker.gave_good_tactical() || is_proven(node.alpha)) return false;
    const bool checks = frame_.checks.reached_by(position_, move);
    if (checks && frame_.hunts_mate) return false;

    int depth = node.depth;
    if (late.quiet && (!checks || node.depth == 1)) {
      depth = std::max(0, depth - lmr_for_move(depth, late) / one_ply);
      if (late.moves_tried >= lmp_move_count(node.depth, static_eval_.improving) ||
          (!position_.in_check() && futility_pruning(node, static_eval_, depth, late))) {
        picker.skip_quiets();
        return true;
      }
      if (history_pruning(node.depth, late.history_score)) return true;
    }
    if (!Rules::captures_are_certain) return false;
    if (!late.quiet && !checks && !position_.in_check() &&
        move.kind() != chess::Move::Kind::promotion &&
        bad_capture_futility(node, static_eval_, late))
      return true;
    const chess::Bitboard squares = chess::Bitboard(move.from()) | chess::Bitboard(move.to());
    return (frame_.threats.all() & squares).any() &&
           !see_ge(position_, move, -see_pruning_margin(depth, late));
  }

  /// The plies by which LMR reduces `move`.
  [[nodiscard]] int reduction(chess::Move move, const Node& node, const LateMove& late,
                              bool gives_check) const {
    using namespace selectivity;
    if (!reduces_ || !allows_lmr(node, late.moves_tried)) return 0;
    return whole_plies(node, node_reduction_ + lmr_for_move(node.depth, late) +
                                 (frame_.later(1).cutoffs >= many_cutoffs ? lmr_many_cutoffs : 0) -
                                 (gives_check ? lmr_check : 0) -
                                 (move == frame_.killer ? lmr_killer : 0));
  }

 private:
  [[nodiscard]] int reduction_for_tt_entry(const Node& node, const TTEntry& entry) const {
    using namespace tunables;
    if (entry.bound == Bound::none) return 0;
    const bool is_tactical = entry.move != chess::Move::none() && !is_quiet(position_, entry.move);
    return (is_tactical ? lmr_tactical_tt_move : 0) +
           (node.was_pv && entry.score <= node.alpha ? lmr_tt_fails_low : 0) -
           (entry.depth >= node.depth ? lmr_tt_deep : 0);
  }

  const chess::Position& position_;
  const Frame& frame_;
  const StaticEval& static_eval_;
  bool reduces_;
  bool prunes_;
  int node_reduction_;
};

}  // namespace ajeeb::search
