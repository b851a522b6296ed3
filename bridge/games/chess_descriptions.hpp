#pragma once

#include "bridge/games/game.hpp"
#include "engine/chess/position.hpp"

namespace ajeeb::games {

/// Whether to mark a check. In hidden-value chess, a capture that fails gives no check.
enum class Checks : bool { left_out, marked };

/// `move` must be legal.
[[nodiscard]] MoveDescription describe_move(const chess::Position& position, chess::Move move,
                                            Checks checks = Checks::marked);

template <class Moves>
[[nodiscard]] std::vector<MoveDescription> describe_moves(const chess::Position& position,
                                                          const Moves& moves) {
  std::vector<MoveDescription> descriptions;
  descriptions.reserve(moves.size());
  for (const chess::Move move : moves) descriptions.push_back(describe_move(position, move));
  return descriptions;
}

}  // namespace ajeeb::games
