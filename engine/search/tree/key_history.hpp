#pragma once

#include <algorithm>
#include <vector>

#include "engine/chess/game.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// The positions from the start of the game down to the node being searched, for the draw rules.
class KeyHistory {
 public:
  explicit KeyHistory(const chess::Game& game) : root_(static_cast<int>(game.moves().size())) {
    for (const chess::Position& position : game.positions()) keys_.push_back(position.key());
    keys_.resize(keys_.size() + max_ply);
    first_comparable_[0] = -root_;
  }

  void enter(const chess::Position& position, int ply, bool after_null_move = false) {
    key_at(ply) = position.key();
    const auto index = static_cast<std::size_t>(ply);
    if (ply > 0) first_comparable_[index] = after_null_move ? ply : first_comparable_[index - 1];
  }

  /// `position` must be the one last entered at `ply`. The move loop detects stalemate.
  [[nodiscard]] bool is_draw(const chess::Position& position, int ply) {
    if (position.halfmove_clock() >= 100)
      return !position.in_check() || !position.legal_moves().empty();
    return position.has_insufficient_material() || repeats(position, ply);
  }

 private:
  chess::Key& key_at(int ply) { return *(keys_.begin() + root_ + ply); }

  // One repetition below the root counts as a draw, since it can be repeated again. A position at
  // or before the root must have occurred twice.
  bool repeats(const chess::Position& position, int ply) {
    const int earliest =
        std::max(ply - position.halfmove_clock(), first_comparable_[static_cast<std::size_t>(ply)]);
    int seen = 0;
    for (int earlier = ply - 4; earlier >= earliest; earlier -= 2) {
      if (key_at(earlier) == position.key() && (earlier > 0 || ++seen == 2)) return true;
    }
    return false;
  }

  int root_;
  std::vector<chess::Key> keys_;
  /// For each ply, the earliest that it can repeat: no repetition counts across a null move.
  std::array<int, max_ply + 1> first_comparable_{};
};

}  // namespace ajeeb::search
