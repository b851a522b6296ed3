#include "engine/search/searcher.hpp"

namespace ajeeb::search {

std::vector<chess::Move> Task::root_moves() const {
  const std::vector<chess::Move>& allowed = limits.root_moves;
  std::vector<chess::Move> moves;
  for (const chess::Move move : game.position().legal_moves()) {
    if (allowed.empty() || std::find(allowed.begin(), allowed.end(), move) != allowed.end())
      moves.push_back(move);
  }
  return moves;
}

std::uint64_t Task::seed() const {
  if (character.seed == 0) return chess::Dice::fresh_seed();
  return chess::Dice(character.seed).bits() ^ game.position().key() ^ game.moves().size();
}

}  // namespace ajeeb::search
