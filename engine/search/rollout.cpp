#include "engine/search/rollout.hpp"

#include "engine/chess/notation.hpp"
#include "engine/chess/playout.hpp"
#include "engine/search/trials.hpp"

namespace ajeeb::search {
namespace {

Playground playground_of(const Task& task) {
  const chess::Position& root = task.game.position();
  const chess::Color us = root.side_to_move();
  const auto mates = [&root](chess::Move move) {
    const chess::Position next = root.after(move);
    return next.in_check() && next.legal_moves().empty();
  };
  const auto play = [&root, us](chess::Move move, int playouts, int plies, chess::Dice& dice) {
    const chess::Position next = root.after(move);
    Losses losses;
    while (losses.playouts < playouts) {
      const chess::Playout end = play_out(next, plies, dice);
      const auto lost = [&](chess::Color side) {
        return root.board().men[side].count() -
               (end.mated == side ? 0 : end.board.men[side].count());
      };
      losses.add({1, lost(~us), lost(us), static_cast<std::uint64_t>(1 + end.plies)});
    }
    return losses;
  };
  return {us,          task.root_moves(),
          task.seed(), mates,
          play,        [&root](chess::Move move) { return to_san(root, move); }};
}

}  // namespace

std::vector<Line> Rollout::search(const Task& task) {
  return rank_by_playouts(playground_of(task), task.brief());
}

eval::Terms Rollout::explain(const Task& task) {
  return explain_playouts(playground_of(task), task.brief());
}

}  // namespace ajeeb::search
