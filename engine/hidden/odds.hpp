#pragma once

#include "engine/hidden/view.hpp"

namespace ajeeb::hidden {

/// The chances in a `View`, as tables for the search. Duels are treated as independent: within a
/// line of play, one does not change the odds of the next.
class Odds {
 public:
  /// Chances are whole numbers up to this. Only certainty rounds to it, or to 0.
  static constexpr int certain = 1024;

  /// With `lenient`, all the opponent's captures succeed.
  explicit Odds(const View& view, bool lenient = false);

  [[nodiscard]] int of_winning(const Duel& duel) const {
    return winning_[duel.attacker][duel.defender];
  }
  [[nodiscard]] int of_success(const Field& field, Move move) const {
    const auto duel = field.duel(move);
    return duel ? of_winning(*duel) : certain;
  }
  /// The expected value, times `certain`.
  [[nodiscard]] int strength(Man man) const { return strength_[man]; }
  /// A hash key that also depends on the odds of each man.
  [[nodiscard]] chess::Key key(const Field& field) const;

 private:
  template <class T>
  using ByMan = chess::EnumArray<Man, T, 65>;

  ByMan<ByMan<std::int16_t>> winning_{};
  ByMan<int> strength_{};
  ByMan<chess::Key> tags_{};
};

}  // namespace ajeeb::hidden
