#include "bridge/games/time_forfeit.hpp"

#include "engine/chess/fen.hpp"
#include "engine/chess/mating_chances.hpp"

namespace ajeeb::games {
namespace {

bool can_win(const Game& game, Side side) {
  // In checkers, a single man can still take or block all the others.
  if (game.kind().name == "checkers") return true;
  const chess::Position position = chess::parse_fen(game.fen());
  if (!game.has_secrets()) return can_checkmate(position, side);
  // With hidden values, a capture by a lesser man may fail, and leave its king in check.
  const chess::Board& board = position.board();
  return has_mating_material(board, side) ||
         (board.men[side].several() && lesser_men(board, ~side).any());
}

}  // namespace

Ending time_forfeit(const Game& game) {
  const Side other = ~game.now().to_move;
  return {Ending::Reason::time, can_win(game, other) ? std::optional(other) : std::nullopt};
}

}  // namespace ajeeb::games
