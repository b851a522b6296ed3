#include "engine/hidden/belief.hpp"

namespace ajeeb::hidden {

Belief::Belief(const chess::Position& start, Color side) : ours_(start.board().men[side]) {
  for (ValueGroup& group : groups_of(start, side)) {
    for (std::size_t index = 0; index < group.men.size(); ++index)
      places_[group.men[index]] = {possible_.size(), index};
    std::vector<Arrangement>& arrangements = possible_.emplace_back();
    do {
      std::copy(group.pool.begin(), group.pool.end(), arrangements.emplace_back().begin());
    } while (std::next_permutation(group.pool.begin(), group.pool.end()));
  }
}

bool Belief::learn(const Duel& duel, bool won, const Values& theirs) {
  const auto is_ours = [&](Man man) { return man != promoted_man && ours_.contains(man); };
  const Man man = is_ours(duel.attacker) ? duel.attacker : duel.defender;
  if (!is_ours(man)) return duel.is_won(theirs) == won;

  Values supposed = theirs;
  const auto contradicts = [&](const Arrangement& arrangement) {
    supposed[man] = arrangement[places_[man].index];
    return duel.is_won(supposed) != won;
  };
  std::vector<Arrangement>& arrangements = possible_[places_[man].group];
  if (std::all_of(arrangements.begin(), arrangements.end(), contradicts)) return false;
  std::erase_if(arrangements, contradicts);
  return true;
}

std::uint64_t Belief::deals() const {
  std::uint64_t count = 1;
  for (const std::vector<Arrangement>& arrangements : possible_) count *= arrangements.size();
  return count;
}

Chances Belief::chances(Man man) const {
  Chances chances{};
  if (man == promoted_man) {
    chances[promoted_value] = 1;
    return chances;
  }
  const std::vector<Arrangement>& arrangements = possible_[places_[man].group];
  for (const Arrangement& arrangement : arrangements) ++chances[arrangement[places_[man].index]];
  for (double& chance : chances) chance /= static_cast<double>(arrangements.size());
  return chances;
}

}  // namespace ajeeb::hidden
