#pragma once

#include "engine/hidden/field.hpp"

namespace ajeeb::hidden {

/// The chance of each value, which is the index.
using Chances = std::array<double, greatest_value + 1>;

/// The deals that a player may still hold, all equally likely. The player sees the opponent's
/// values, so a duel tells about just one of their own men, and each piece type can be tracked
/// separately.
class Belief {
 public:
  Belief(const chess::Position& start, Color side);

  /// `theirs` are the opponent's values. Returns false, and is unchanged, if no deal explains it.
  bool learn(const Duel& duel, bool won, const Values& theirs);

  [[nodiscard]] std::uint64_t deals() const;
  /// `man` must be one of the player's own.
  [[nodiscard]] Chances chances(Man man) const;

 private:
  /// The values of a group's men in order, followed by the values that were not dealt.
  using Arrangement = std::array<Value, 16>;

  struct Place {
    std::size_t group = 0;
    std::size_t index = 0;
  };

  std::vector<std::vector<Arrangement>> possible_;  ///< Indexed by group.
  chess::BySquare<Place> places_{};
  Bitboard ours_;
};

}  // namespace ajeeb::hidden
