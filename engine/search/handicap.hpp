#pragma once

#include "engine/search/brief.hpp"

namespace ajeeb::search {

/// Makes a search play at about a rating. It sees less far, and judges its moves inexactly: the
/// chance of a mistake falls steeply with its size, as a person's does.
class Handicap {
 public:
  static constexpr int least_elo = 400;
  static constexpr int greatest_elo = 2400;

  explicit Handicap(int elo);

  [[nodiscard]] Limits restrict(Limits limits) const;
  /// Brings the move to be played to the front of `lines`, which are best first.
  void choose(std::vector<Line>& lines, std::uint64_t seed) const;

 private:
  std::uint64_t nodes_;
  double vagueness_;  ///< A move that is this many centipawns worse is e times less likely.
};

}  // namespace ajeeb::search
