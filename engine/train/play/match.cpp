#include "engine/train/play/match.hpp"

#include "engine/players/opponents.hpp"
#include "engine/players/random_opening.hpp"
#include "engine/train/play/adjudicator.hpp"

namespace ajeeb::train {
namespace {

class Contestant {
 public:
  Contestant(const search::SearchOptions& options, search::Limits limits)
      : options_(options), limits_(std::move(limits)) {
    if (limits_.clock) remaining_ = limits_.clock->remaining;
  }

  /// The clock stops at zero. A busy machine would otherwise decide games.
  search::Line choose(const chess::Game& game) {
    using Clock = search::Control::Clock;
    const search::Control control;
    const Clock::time_point started = Clock::now();
    search::Line best = searcher_->search({game, limits_, control, {}, table_, options_}).front();
    if (limits_.clock) {
      remaining_ = std::max(remaining_ - (Clock::now() - started), {}) + limits_.clock->increment;
      limits_.clock->remaining = std::chrono::floor<search::Milliseconds>(remaining_);
    }
    return best;
  }

 private:
  const search::SearchOptions& options_;
  search::Limits limits_;
  /// More exact than the limits' clock, since a move may take less than a millisecond.
  search::Control::Clock::duration remaining_{};
  std::unique_ptr<search::Searcher> searcher_ = search::opponents().front().make();
  search::TranspositionTable table_{4};
};

/// Returns White's half points.
int play_game(chess::Game game, Contestant white, Contestant black) {
  constexpr search::Score winning_lead = 400;
  Adjudicator adjudicator(winning_lead);
  while (!game.ending()) {
    const chess::Color us = game.position().side_to_move();
    const search::Line best = (us == chess::Color::white ? white : black).choose(game);
    if (const auto result = adjudicator.judge(game.moves().size(), eval::for_side(us, best.score)))
      return *result;
    game.play(best.moves.front());
  }
  return Adjudicator::result_of(game);
}

}  // namespace

int play_pair(const search::SearchOptions& first, const search::SearchOptions& second,
              const search::Limits& limits, std::uint64_t seed) {
  constexpr search::Score widest_lead = 120;
  chess::Rng rng(seed);
  const chess::Game opening = random_opening(chess::Position::initial(), 8, widest_lead,
                                             *search::opponents().front().make(), {}, rng);
  return play_game(opening, {first, limits}, {second, limits}) + 2 -
         play_game(opening, {second, limits}, {first, limits});
}

}  // namespace ajeeb::train
