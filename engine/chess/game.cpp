#include "engine/chess/game.hpp"

#include <algorithm>

namespace ajeeb::chess {

std::string_view name_of(Ending ending) {
  constexpr EnumArray<Ending, std::string_view, 7> names = {"checkmate",
                                                            "stalemate",
                                                            "insufficient material",
                                                            "fivefold repetition",
                                                            "the seventy-five-move rule",
                                                            "threefold repetition",
                                                            "the fifty-move rule"};
  return names[ending];
}

void Game::play(Move move) {
  positions_.push_back(position().after(move));
  moves_.push_back(move);
}

void Game::undo() {
  if (moves_.empty()) return;
  positions_.pop_back();
  moves_.pop_back();
}

std::optional<Ending> Game::ending() const {
  const Position& now = position();
  if (now.legal_moves().empty()) return now.in_check() ? Ending::checkmate : Ending::stalemate;
  if (now.has_insufficient_material()) return Ending::insufficient_material;

  const auto occurrences = std::count_if(positions_.begin(), positions_.end(),
                                         [&](const Position& p) { return p.key() == now.key(); });
  if (occurrences >= 5) return Ending::fivefold_repetition;
  if (now.halfmove_clock() >= 150) return Ending::seventy_five_moves;
  if (occurrences >= 3) return Ending::threefold_repetition;
  if (now.halfmove_clock() >= 100) return Ending::fifty_moves;
  return std::nullopt;
}

}  // namespace ajeeb::chess
