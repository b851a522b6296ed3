#include <fmt/core.h>

#include "engine/search/opponents.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"

namespace ajeeb::benchmark {
namespace {

/// The points of `first`. Draws are claimed as soon as they can be.
double play_orthodox_game(int number, std::string_view first, std::string_view second,
                          const search::Limits& limits) {
  const search::Character character{.seed = static_cast<std::uint64_t>(number + 1)};
  const chess::Color us = number % 2 == 0 ? chess::Color::white : chess::Color::black;
  Player ours(first, limits, character);
  Player theirs(second, limits, character);
  chess::Game game = opening_for(number);
  while (!game.ending())
    game.play((game.position().side_to_move() == us ? ours : theirs).choose(game));
  if (game.ending() != chess::Ending::checkmate) return 0.5;
  return game.position().side_to_move() == us ? 0 : 1;
}

}  // namespace

void strength() {
  const int games = setting("AJEEB_GAMES", 40);
  const search::Milliseconds time(setting("AJEEB_MOVETIME", 10));
  const auto all = search::opponents();
  for (std::size_t first = 0; first < all.size(); ++first) {
    for (std::size_t second = first + 1; second < all.size(); ++second) {
      const Estimate score = average_over(games, [&](int game) {
        return play_orthodox_game(game, all[first].name, all[second].name, {.move_time = time});
      });
      fmt::print("strength: {} scores {:.1f}% ± {:.1f} against {} in {} games at {} ms a move\n",
                 all[first].name, 100 * score.mean, 100 * score.error, all[second].name, games,
                 time.count());
    }
  }
}

}  // namespace ajeeb::benchmark
