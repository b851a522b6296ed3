#include "tests/support/checkers.hpp"

#include <fmt/core.h>

#include <atomic>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/king_endings.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::benchmark {
namespace {

using test::CheckersTestPlayer;

search::Limits checkers_move_time() {
  return {.move_time = search::Milliseconds(setting("AJEEB_MOVETIME", 100))};
}

struct MatchPlayer {
  std::string name;
  const search::CheckersPlayer& player;
  search::Limits limits;
  int elo = 0;

  [[nodiscard]] CheckersTestPlayer for_game(int game) const {
    return {
        player,
        limits,
        {.seed = static_cast<std::uint64_t>(game) + 1, .limits_strength = elo != 0, .elo = elo}};
  }
};

/// Each ballot with both colours.
void play_ballots(const MatchPlayer& first, const MatchPlayer& second) {
  const std::string file = test::outside_data("checkers/three_move_156.tsv");
  if (file.empty()) throw std::runtime_error("the ballots are missing");
  const std::string table = test::contents_of(file);
  const std::vector<std::string_view> rows = text::split(text::trim(table), '\n');

  std::array<std::atomic<int>, 3> by_half_points{};
  const Estimate score =
      average_over(setting("AJEEB_GAMES", static_cast<int>(2 * rows.size())), [&](int game) {
        const std::string_view ballot =
            text::split(rows[static_cast<std::size_t>(game / 2) % rows.size()], '\t').at(1);
        const double points = test::checkers_score(
            test::checkers_game(ballot), chess::colors.at(static_cast<std::size_t>(game % 2)),
            first.for_game(game), second.for_game(game));
        ++by_half_points.at(static_cast<std::size_t>(2 * points));
        return points;
      });
  fmt::print("checkers: {} against {}: {} won, {} drawn, {} lost, {:.1f}%\n", first.name,
             second.name, by_half_points[2].load(), by_half_points[1].load(),
             by_half_points[0].load(), 100 * score.mean);
}

const MatchPlayer classic_bot{"material at depth 3", search::checkers_material, {.depth = 3}};

}  // namespace

void checkers_matches() {
  play_ballots(classic_bot, {"random", search::checkers_random});
  play_ballots({"standard", search::checkers_standard, checkers_move_time()}, classic_bot);
}

void checkers_levels() {
  for (const int elo : {400, 800, 1200, 1600})
    play_ballots({fmt::format("level {}", elo), search::checkers_standard, {}, elo}, classic_bot);
}

void checkers_endings() {
  const KingEndings endings;
  for (const int kings : {2, 3}) {
    const Estimate won = average_over(setting("AJEEB_GAMES", 40), [&](int game) {
      chess::Rng rng(static_cast<std::uint64_t>(game));
      const auto defend = [&](const checkers::Game& now) {
        return endings.best_defence(now.position());
      };
      return test::checkers_score(
                 checkers::Game(endings.slow_win(kings, kings - 1, rng)), chess::Color::white,
                 CheckersTestPlayer{search::checkers_standard, checkers_move_time()}, defend) == 1
                 ? 1.0
                 : 0.0;
    });
    fmt::print("checkers: {} kings beat {} in {:.0f} of {} games against the best defence\n", kings,
               kings - 1, won.mean * static_cast<double>(won.games), won.games);
  }
}

}  // namespace ajeeb::benchmark
