#include "bridge/gui/best_move_watcher.hpp"

#include <algorithm>
#include <utility>

#include "bridge/games/current_game.hpp"

namespace ajeeb::gui {
namespace {

/// An analysed game often has the engine's move by chance, so one such turn proves nothing.
constexpr int turns_that_show_a_game = 2;
/// Someone may take a turn back and play the same move again, but not go further back each time.
constexpr int searches_that_show_analysis = 2;

/// How many plies lead from `earlier` to `later`; nothing if `later` does not continue it.
std::optional<std::size_t> plies_between(const games::Game& earlier, const games::Game& later) {
  const games::GameChange change = games::find_change(earlier, later);
  if (change.jump || change.taken_back > 0) return std::nullopt;
  return change.played.size();
}

}  // namespace

void BestMoveWatcher::on_position(const games::Game& game) {
  forget_if_new_game(game);
  analysing_ = analysing_ || plays_another_move(game);
}

void BestMoveWatcher::on_search(const games::Game& game, bool has_clock) {
  forget_if_new_game(game);
  const bool is_earlier =
      searched_ && game.plies() < searched_->plies() && plies_between(game, *searched_);
  searches_backwards_ = is_earlier ? searches_backwards_ + 1 : 0;
  // In a game, the next search comes after the engine's move and one reply. Analysis goes a ply at
  // a time.
  const bool plays_turn = analysing_ && answered_ && plies_between(*answered_, game) == 1U;
  turns_played_ = plays_turn ? turns_played_ + 1 : 0;
  if (has_clock || turns_played_ == turns_that_show_a_game) {
    analysing_ = false;
  } else {
    analysing_ = analysing_ || plays_another_move(game) || steps_back(game) ||
                 searches_backwards_ >= searches_that_show_analysis;
  }
  searched_ = game.clone();
  answered_.reset();
}

void BestMoveWatcher::on_best_move(std::unique_ptr<games::Game> game) {
  answered_ = std::move(game);
  if (!answered_) searched_.reset();
}

// Analysis goes a ply or a turn at a time. A new game begins that near to the last search only if
// the last game was given up at its very start.
void BestMoveWatcher::forget_if_new_game(const games::Game& game) {
  if (!std::exchange(told_of_new_game_, false)) return;
  const auto is_step = [](std::optional<std::size_t> plies) {
    return plies.value_or(0) == 1 || plies.value_or(0) == 2;
  };
  const bool is_next_step = searched_ && (is_step(plies_between(*searched_, game)) ||
                                          is_step(plies_between(game, *searched_)));
  const bool is_at_start =
      searched_ && game.snapshot(0) == searched_->snapshot(0) && game.plies() <= 1;
  if (!is_next_step || is_at_start) *this = {};
}

bool BestMoveWatcher::plays_another_move(const games::Game& game) const {
  if (!searched_ || (answered_ && plies_between(*answered_, game))) return false;
  return plies_between(*searched_, game) > 0U;
}

// Many GUIs analyse from the last move to the first. After a takeback, the engine is asked for a
// move of the same side as before.
bool BestMoveWatcher::steps_back(const games::Game& game) const {
  return searched_ && game.now().to_move != searched_->now().to_move &&
         plies_between(game, *searched_) == 1U;
}

}  // namespace ajeeb::gui
