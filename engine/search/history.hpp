#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/search/score.hpp"

namespace ajeeb::search {

/// Which quiet moves have caused cutoffs, anywhere in the tree and at each ply.
class History {
 public:
  static constexpr int max_merit = 10'000;
  using Killers = std::array<chess::Move, 2>;

  [[nodiscard]] int merit(const chess::Position& position, chess::Move move) const {
    return merits_[position.piece_on(move.from())][move.to()];
  }
  [[nodiscard]] const Killers& killers(int ply) const {
    return killers_[static_cast<std::size_t>(ply)];
  }

  /// `best` caused a cutoff, after the `failures` had not.
  void reward(const chess::Position& position, chess::Move best, const chess::MoveList& failures,
              int depth, int ply) {
    Killers& killers = killers_[static_cast<std::size_t>(ply)];
    if (killers[0] != best) killers = {best, killers[0]};

    const int bonus = std::min(12 * depth * depth, max_merit / 8);
    adjust(position, best, bonus);
    for (const chess::Move failure : failures) adjust(position, failure, -bonus);
  }

 private:
  void adjust(const chess::Position& position, chess::Move move, int bonus) {
    int& merit = merits_[position.piece_on(move.from())][move.to()];
    merit += bonus - merit * std::abs(bonus) / max_merit;  // Old results fade; the limit holds.
  }

  chess::ByPiece<chess::BySquare<int>> merits_{};
  std::array<Killers, max_ply + 1> killers_{};
};

}  // namespace ajeeb::search
