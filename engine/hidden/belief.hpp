#pragma once

#include "engine/hidden/field.hpp"

namespace ajeeb::hidden {

/// The chance of each value, which is the index.
using Chances = std::array<double, greatest_value + 1>;

/// The deals that a player may still hold, all equally likely. A duel tells about one of their men,
/// since they see the other's value; so each kind can be tracked by itself.
class Belief {
 public:
  Belief(const chess::Position& start, Color side);

  /// `theirs` are the opponent's values. Returns false, and is unchanged, if no deal explains it.
  bool learn(const Duel& duel, bool won, const Values& theirs);

  [[nodiscard]] std::uint64_t deals() const;
  /// For one of the player's own men.
  [[nodiscard]] Chances chances(Man man) const;

 private:
  /// The values of a suit's men in their order, and then those that were not dealt.
  using Arrangement = std::array<Value, 16>;

  struct Place {
    std::size_t suit = 0;
    std::size_t index = 0;
  };

  std::vector<std::vector<Arrangement>> possible_;  ///< By suit.
  chess::BySquare<Place> places_{};
  Bitboard ours_;
};

}  // namespace ajeeb::hidden
