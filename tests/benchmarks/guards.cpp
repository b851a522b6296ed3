#include <fmt/core.h>

#include <cmath>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"

namespace ajeeb::benchmark {
namespace {

constexpr int counting_move = 25;

/// The men beside the king of a player with `step`, against one with 0, once both have made their
/// 25th move. Nothing if the game ends sooner.
std::optional<double> guards_kept(int number, int step) {
  const search::Limits limits{.depth = 6};
  const chess::Color us = number % 2 == 0 ? chess::Color::white : chess::Color::black;
  Player ours("king-defense", limits, {.eval_options = {step}});
  Player theirs("king-defense", limits, {.eval_options = {0}});
  chess::Game game = opening_for(number);
  while (game.position().fullmove_number() <= counting_move) {
    if (game.position().legal_moves().empty()) return std::nullopt;
    game.play((game.position().side_to_move() == us ? ours : theirs).choose(game));
  }
  const chess::Board& board = game.position().board();
  return (chess::king_attacks[board.king[us]] & board.men[us]).count();
}

}  // namespace

void guards() {
  const int games = setting("AJEEB_GAMES", 300);
  const auto measure = [&](int step) {
    return average_over(games, [&](int game) { return guards_kept(game, step); });
  };
  const Estimate plain = measure(0);
  fmt::print("guards: step 0 keeps {:.2f} ± {:.2f} in {} games\n", plain.mean, plain.error,
             plain.games);
  for (const int step : {50, -50}) {
    const Estimate kept = measure(step);
    fmt::print(
        "guards: step {} keeps {:.2f} ± {:.2f} in {} games, which differs by {:+.1f} standard "
        "errors\n",
        step, kept.mean, kept.error, kept.games,
        (kept.mean - plain.mean) / std::hypot(kept.error, plain.error));
  }
}

}  // namespace ajeeb::benchmark
