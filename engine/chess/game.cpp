#include "engine/chess/game.hpp"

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

std::optional<Ending> Game::ending() const {
  const Position& now = position();
  if (now.legal_moves().empty()) return now.in_check() ? Ending::checkmate : Ending::stalemate;
  if (now.has_insufficient_material()) return Ending::insufficient_material;

  const auto times = occurrences();
  if (times >= 5) return Ending::fivefold_repetition;
  if (now.halfmove_clock() >= 150) return Ending::seventy_five_moves;
  if (times >= 3) return Ending::threefold_repetition;
  if (now.halfmove_clock() >= 100) return Ending::fifty_moves;
  return std::nullopt;
}

}  // namespace ajeeb::chess
