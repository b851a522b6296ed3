#pragma once

#include "engine/chess/move.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Where a node stands in the tree, and what is asked of it.
struct Node {
  Score alpha;
  Score beta;
  int depth;
  int ply;
  bool expects_cutoff = false;
  /// Left out, to see how the other moves fare without it.
  chess::Move excluded = chess::Move::none();

  /// Only nodes with an open window need an exact score and a line.
  [[nodiscard]] bool is_principal() const { return beta - alpha > 1; }

  [[nodiscard]] Node child() const {
    return {-beta, -alpha, depth - 1, ply + 1, !is_principal() && !expects_cutoff};
  }
  /// A child that only has to tell whether its move beats alpha.
  [[nodiscard]] Node scout(int reduction = 0) const {
    return {-alpha - 1, -alpha, depth - 1 - reduction, ply + 1, reduction > 0 || !expects_cutoff};
  }
};

/// What trying one move at a node came to.
struct Trial {
  Score score;
  /// Whether the line that was last found one ply deeper follows on from the move.
  bool continues = true;
};

/// How a position looks before any move is tried.
struct Outlook {
  Score evaluation = no_score;  ///< The evaluator's own; none in check.
  Score corrected = no_score;   ///< By what searches of like positions have found.
  Score estimate = no_score;    ///< Further, by what a search of this one has found.
  bool improving = false;       ///< Since the same side's last turn.
};

}  // namespace ajeeb::search
