#pragma once

#include "bridge/games/game.hpp"
#include "engine/chess/position.hpp"

namespace ajeeb::games {

/// A capture that fails gives no check.
enum class Checks : bool { left_out, marked };

/// `move` must be legal.
[[nodiscard]] MoveCard card_of(const chess::Position& position, chess::Move move,
                               Checks checks = Checks::marked);

template <class Moves>
[[nodiscard]] std::vector<MoveCard> cards_of(const chess::Position& position, const Moves& moves) {
  std::vector<MoveCard> cards;
  cards.reserve(moves.size());
  for (const chess::Move move : moves) cards.push_back(card_of(position, move));
  return cards;
}

}  // namespace ajeeb::games
