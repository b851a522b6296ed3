#include "engine/hidden/odds.hpp"

#include <cmath>

namespace ajeeb::hidden {
namespace {

int to_whole(double chance) {
  constexpr double rounding_error = 1e-9;
  if (chance < rounding_error) return 0;
  if (chance > 1 - rounding_error) return Odds::certain;
  return std::clamp(static_cast<int>(std::lround(chance * Odds::certain)), 1, Odds::certain - 1);
}

double chance_of_winning(const Chances& attacker, const Chances& defender) {
  double chance = 0;
  double defender_no_greater = 0;
  for (std::size_t value = 0; value < attacker.size(); ++value) {
    defender_no_greater += defender[value];
    chance += attacker[value] * defender_no_greater;
  }
  return chance;
}

/// Men with the same chances get the same tag, on this move and the next.
chess::Key tag_for(const Chances& chances) {
  chess::Key tag = 0;
  for (const double chance : chances)
    tag = tag * (Odds::certain + 1) + static_cast<chess::Key>(to_whole(chance));
  return chess::Rng(tag).bits();
}

}  // namespace

Odds::Odds(const View& view, bool lenient) {
  const chess::Board& start = view.game().start().board();
  std::vector<std::pair<Man, Chances>> men;
  const auto add_known = [&](Man man) {
    men.emplace_back(man, Chances{}).second[value_of(view.theirs(), man)] = 1;
  };
  add_known(promoted_man);
  for (const Man man : start.men[~view.side()]) add_known(man);
  for (const Man man : start.men[view.side()]) men.emplace_back(man, view.belief().chances(man));

  for (const auto& [man, chances] : men) {
    const bool unopposed = lenient && man != promoted_man && start.men[~view.side()].contains(man);
    for (const auto& [defender, its_chances] : men) {
      winning_[man][defender] = static_cast<std::int16_t>(
          unopposed ? certain : to_whole(chance_of_winning(chances, its_chances)));
    }
    for (Value value = least_value; value <= greatest_value; ++value)
      strength_[man] += value * to_whole(chances[value]);
    tags_[man] = tag_for(chances);
  }
}

chess::Key Odds::key(const Field& field) const {
  chess::Key key = field.position().key();
  for (const Square square : field.position().board().occupied())
    key += std::rotl(tags_[field.man_on(square)], static_cast<int>(square));
  return key;
}

}  // namespace ajeeb::hidden
