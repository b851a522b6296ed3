#pragma once

#include <vector>

#include "engine/search/score.hpp"

namespace ajeeb::search {

/// The triangular PV table: the best line found from each ply of the current path.
class PvTable {
 public:
  void clear(int ply) { at(ply).clear(); }

  /// `move` is the best at `ply`, followed by the line one ply deeper if that `continues` it.
  void extend(int ply, chess::Move move, bool continues) {
    at(ply).assign(1, move);
    if (continues) at(ply).insert(at(ply).end(), at(ply + 1).begin(), at(ply + 1).end());
  }

  std::vector<chess::Move>& at(int ply) { return lines_[static_cast<std::size_t>(ply)]; }

 private:
  std::array<std::vector<chess::Move>, max_ply + 1> lines_;
};

}  // namespace ajeeb::search
