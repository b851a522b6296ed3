#include "engine/search/hidden_player.hpp"

#include "engine/chess/notation.hpp"
#include "engine/eval/piece_square.hpp"
#include "engine/search/alpha_beta.hpp"
#include "engine/search/hidden_rules.hpp"

namespace ajeeb::search {
namespace {

/// A search whose choice may be refused leaves a third of its time for the next.
void set_aside_time(Limits& limits, const Task& task, bool may_be_refused) {
  const TimeBudget budget = plan_time(task.limits);
  if (budget.hard == Milliseconds::max()) return;
  const Milliseconds all = budget.soft < budget.hard / 2 ? 2 * budget.soft : budget.hard;
  const Milliseconds spent = std::max(task.control.time_charged(), Milliseconds::zero());
  limits.move_time = may_be_refused ? spent + (all - spent) * 2 / 3 : all;
  limits.clock.reset();
  limits.overhead = {};
}

}  // namespace

std::vector<Line> HiddenPlayer::search(const Task& task) {
  return task.view != nullptr ? search_by_odds(*task.view, hidden::Odds(*task.view), task)
                              : search_as_own_referee(task);
}

eval::Terms HiddenPlayer::explain(const Task& task) {
  if (task.view == nullptr) prepare_deal(task);
  const hidden::View view = task.view != nullptr ? *task.view : view_of(task.game);
  const hidden::Odds odds(view);
  return eval::HiddenValue(odds, view.side()).explain(view.game().field());
}

std::vector<Line> HiddenPlayer::search_by_odds(const hidden::View& view, const hidden::Odds& odds,
                                               const Task& task) {
  return team_.search(HiddenRules(view, odds), view.game().field(), task);
}

std::vector<Line> HiddenPlayer::search_as_own_referee(const Task& task) {
  prepare_deal(task);
  const chess::Position& root = task.game.position();
  hidden::View view = view_of(task.game);
  const hidden::Field field = view.game().field();
  task.listener.on_remark("My values, which I do not see: " +
                          hidden::to_text(field.placed(deal_, view.side())));

  Limits limits = task.limits;
  limits.root_moves = task.root_moves();
  while (!limits.root_moves.empty()) {
    const hidden::Odds odds(view, true);
    const auto uncertain = [&](chess::Move move) {
      return odds.of_success(field, move) % hidden::Odds::certain != 0;
    };
    set_aside_time(limits, task,
                   std::any_of(limits.root_moves.begin(), limits.root_moves.end(), uncertain));
    std::vector<Line> lines = search_by_odds(
        view, odds, {task.game, limits, task.control, task.listener, task.table, task.character});

    const chess::Move choice = lines.front().moves.front();
    const auto duel = field.duel(choice);
    if (!duel || duel->is_won(deal_)) return lines;
    task.listener.on_remark("My capture " + to_san(root, choice) + " is refused.");
    refusals_.emplace(root.key(), *duel);
    view.recall(*duel, false);
    std::erase(limits.root_moves, choice);
  }
  task.listener.on_remark("Every move is refused, so I play an orthodox one.");
  return AlphaBeta<eval::PieceSquare>().search(task);
}

void HiddenPlayer::prepare_deal(const Task& task) {
  chess::Dice dice(task.character.seed != 0 ? task.character.seed : fresh_seed_);
  const hidden::Values dealt = hidden::deal(task.game.start(), dice);
  if (dealt != deal_) refusals_.clear();
  deal_ = dealt;
}

hidden::View HiddenPlayer::view_of(const chess::Game& game) const {
  const chess::Color us = game.position().side_to_move();
  hidden::View view(game.start(), hidden::FailedCapture::refused, us, deal_);
  for (const chess::Move move : game.moves()) {
    // One of our own may have been forced, or played from a book.
    const auto duel = view.game().field().duel(move);
    if (duel && view.game().position().side_to_move() == us && duel->is_won(deal_))
      view.recall(*duel, true);
    view.take_as_it_comes(move);
  }
  // What was only pondered on or analysed was never refused.
  for (const chess::Position& position : game.positions()) {
    const auto [first, last] = refusals_.equal_range(position.key());
    for (auto refusal = first; refusal != last && position.side_to_move() == us; ++refusal)
      view.recall(refusal->second, false);
  }
  return view;
}

}  // namespace ajeeb::search
