#pragma once

#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Where a node stands in the tree, and what is asked of it.
struct Node {
  Score alpha;
  Score beta;
  int depth;
  int ply;
  bool after_pass = false;

  /// Only nodes with an open window need an exact score and a line.
  [[nodiscard]] bool is_principal() const { return beta - alpha > 1; }
  [[nodiscard]] Node child() const { return {-beta, -alpha, depth - 1, ply + 1}; }
  /// A child that only has to tell whether its move beats alpha.
  [[nodiscard]] Node scout(int reduction = 0) const {
    return {-alpha - 1, -alpha, depth - 1 - reduction, ply + 1};
  }
};

/// What trying one move at a node came to.
struct Trial {
  Score score;
  /// Whether the line that was last found one ply deeper follows on from the move.
  bool continues = true;
};

}  // namespace ajeeb::search
