#pragma once

#include "engine/chess/move.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// The window, remaining depth and ply of one node.
struct Node {
  Score alpha = 0;
  Score beta = 0;
  int depth = 0;
  int ply = 0;
  bool cut_node = false;
  /// The move that a singular search skips.
  chess::Move excluded = chess::Move::none();
  /// Whether it is a PV node, or the TT remembers it as one.
  bool was_pv = false;

  /// A PV node has an open window. Only PV nodes need an exact score and a line.
  [[nodiscard]] bool is_pv() const { return beta - alpha > 1; }

  [[nodiscard]] Node child() const {
    return {-beta, -alpha, depth - 1, ply + 1, !is_pv() && !cut_node};
  }
  /// A child that only has to prove whether its move beats alpha.
  [[nodiscard]] Node null_window_child(int reduction = 0) const {
    return {-alpha - 1, -alpha, depth - 1 - reduction, ply + 1, reduction > 0 || !cut_node};
  }
};

/// The result of searching one move.
struct MoveResult {
  Score score = 0;
  /// Whether the PV at the next ply continues this move.
  bool continues = true;
};

/// The static evaluation of a node, and its refinements.
struct StaticEval {
  Score evaluation = no_score;  ///< The evaluator's raw score; none in check.
  Score corrected = no_score;   ///< Adjusted by correction history.
  Score uncertainty = 0;        ///< The size of that adjustment.
  Score estimate = no_score;    ///< `corrected`, or the TT score if that is a better bound.
  bool improving = false;       ///< Whether `corrected` is higher than two plies ago.
};

}  // namespace ajeeb::search
