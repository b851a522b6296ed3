#pragma once

#include "engine/checkers/game.hpp"
#include "engine/search/score.hpp"

namespace ajeeb::search {

/// The positions of a game of checkers, and of the line that is being searched from its end.
class CheckersKeyHistory {
 public:
  explicit CheckersKeyHistory(const checkers::Game& game) : root_(game.moves().size()) {
    for (const checkers::Position& position : game.positions()) keys_.push_back(position.key());
    keys_.resize(root_ + max_ply + 1);
  }

  /// Records the position at `ply`, and returns whether it is a draw. A single repetition counts as
  /// a draw, since it can be repeated again.
  bool enter(const checkers::Position& position, chess::Key key, int ply) {
    const std::size_t here = root_ + static_cast<std::size_t>(ply);
    keys_[here] = key;
    if (position.idle_plies >= checkers::idle_plies_to_draw) return !position.legal_moves().empty();
    for (std::size_t back = 4; back <= static_cast<std::size_t>(position.idle_plies); back += 2) {
      if (keys_[here - back] == key) return true;
    }
    return false;
  }

 private:
  std::size_t root_;
  std::vector<chess::Key> keys_;
};

}  // namespace ajeeb::search
