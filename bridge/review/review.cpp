#include "bridge/review/review.hpp"

#include <fmt/core.h>

#include <cmath>

#include "bridge/games/roster.hpp"

namespace ajeeb::review {
namespace {

constexpr std::size_t longest_better_line = 8;
constexpr int most_good_moves = 5;

}  // namespace

std::optional<int> Review::accuracy(games::Side side) const {
  constexpr double loss_that_halves = 0.1;
  double sum = 0;
  int made = 0;
  for (const ReviewedMove& move : moves) {
    if (move.side != side) continue;
    sum += 100 * std::exp2(-move.loss / loss_that_halves);
    ++made;
  }
  return made == 0 ? std::nullopt : std::optional(static_cast<int>(std::lround(sum / made)));
}

int Review::count(games::Side side, Mark mark) const {
  return static_cast<int>(std::ranges::count_if(
      moves, [&](const ReviewedMove& move) { return move.side == side && move.mark == mark; }));
}

Reviewer::Reviewer(platform::Scheduler& scheduler, const platform::Opener& spawn,
                   const games::Game& game, int milliseconds, std::function<void()> on_progress)
    : game_(game.clone()),
      position_(game.clone()),
      moves_(game.record().moves),
      milliseconds_(milliseconds),
      on_progress_(std::move(on_progress)),
      finishing_(scheduler) {
  if (game.has_secrets())
    throw InputError(
        "hidden-value chess has no review, since a move's worth depends on what its player knew. "
        "The page steps through such a game with its values shown");
  if (games::is_running_on_server(game))
    throw InputError("this online game has not ended, so a review would be against fair play");
  if (moves_.empty()) throw InputError("the game has no moves to review");
  if (moves_.size() > longest_game)
    throw InputError(
        fmt::format("the game is too long to review: it has {} moves, and the limit is {}",
                    (moves_.size() + 1) / 2, longest_game / 2));
  analyst_.emplace(scheduler, spawn, [this](const std::string& cause) {
    fault_ = cause;
    on_progress_();
  });
  evaluate_next();
}

double Reviewer::progress() const {
  constexpr double share_of_first_pass = 0.85;
  const auto share = [&](std::size_t done) {
    return static_cast<double>(done) / static_cast<double>(moves_.size() + 1);
  };
  if (finished_) return 1;
  return share_of_first_pass * share(best_.size()) +
         (1 - share_of_first_pass) * share(plies_checked_);
}

const games::Game& Reviewer::position_at(std::size_t ply) {
  while (position_->plies() > ply) position_->undo();
  while (position_->plies() < ply) position_->play(moves_[position_->plies()]);
  // A draw that could have been claimed ends the game only if it did so for the players.
  position_->leave_draws_to_claim(ply < moves_.size() || game_->score() != games::drawn_score);
  return *position_;
}

void Reviewer::evaluate_next() {
  analyst_.value().ask(position_at(best_.size()), milliseconds_, 1,
                       [this](const std::vector<Variation>& found) {
                         best_.push_back(found.front());
                         best_.size() > moves_.size() ? judge_moves() : evaluate_next();
                         on_progress_();
                       });
}

void Reviewer::judge_moves() {
  const auto for_white = [&](std::size_t ply) {
    const Evaluation& evaluation = best_[ply].evaluation;
    return game_->snapshot(ply).to_move == games::Side::white ? evaluation : -evaluation;
  };
  const games::ScoreSheet sheet = game_->display().score_sheet();
  review_.start = for_white(0);
  for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
    const Variation& best = best_[ply];
    ReviewedMove move{game_->snapshot(ply).to_move, for_white(ply + 1)};
    if (!best.moves.empty() && best.moves.front() != moves_[ply])
      move.loss =
          std::max(best.evaluation.expectation() - (-best_[ply + 1].evaluation).expectation(), 0.0);
    move.mark = mark_for(move.loss);
    if (move.mark != Mark::none) {
      move.number = sheet.entries[ply].number;
      move.better_line = best.moves;
      move.better_line.resize(std::min(best.moves.size(), longest_better_line));
      move.good_moves = {best.moves.front()};
    }
    review_.moves.push_back(move);
  }
  find_good_moves(0);
}

void Reviewer::find_good_moves(std::size_t ply) {
  while (ply < moves_.size() && review_.moves[ply].mark == Mark::none) ++ply;
  plies_checked_ = ply;
  // The analyst must not be destroyed from inside its own callback.
  if (ply == moves_.size()) return finishing_.start({}, [this] { finish(); });
  const games::Game& position = position_at(ply);
  review_.moves[ply].fen_before = position.fen();
  analyst_.value().ask(
      position, milliseconds_, most_good_moves, [this, ply](const std::vector<Variation>& found) {
        std::vector<std::string>& good = review_.moves[ply].good_moves;
        for (const auto& [evaluation, moves] : found) {
          const double loss = found.front().evaluation.expectation() - evaluation.expectation();
          if (mark_for(loss) == Mark::none && moves.front() != moves_[ply] &&
              moves.front() != good.front())
            good.push_back(moves.front());
        }
        find_good_moves(ply + 1);
        on_progress_();
      });
}

void Reviewer::finish() {
  review_.engine = analyst_.value().engine_name();
  analyst_.reset();
  finished_ = review_;
  on_progress_();
}

}  // namespace ajeeb::review
