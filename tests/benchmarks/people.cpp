// The levels, side by side with the people whose games the policy has not seen.

#include "tests/benchmarks/people.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/commands.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/program.hpp"

namespace ajeeb::benchmark {
namespace {

using train::RatedGame;

constexpr int level_step = 400;
constexpr std::size_t opening_plies = 10;

/// How the players of some games play. Stockfish is the judge.
class Habits {
 public:
  /// Counts the sides that are nearest to `level`.
  void add(const RatedGame& rated, int level) {
    chess::Game game;
    double before = white_chance(game);
    for (const chess::Move move : rated.moves) {
      const chess::Color side = game.position().side_to_move();
      game.play(move);
      const double after = white_chance(game);
      const double lost =
          (std::exchange(before, after) - after) * (side == chess::Color::white ? 1 : -1);
      if (nearest_level(rated.ratings[side]) != level) continue;
      const std::size_t ply = game.moves().size();
      const std::string text = to_uci(move, chess::Castling::orthodox);
      counts_["first moves"] += ply == 1 ? 1 : 0;
      counts_["e4 or d4"] += ply == 1 && (text == "e2e4" || text == "d2d4") ? 1 : 0;
      counts_["sides"] += ply <= 2 ? 1 : 0;
      counts_["castled"] += move.kind() == chess::Move::Kind::castling ? 1 : 0;
      if (ply <= opening_plies || ply > last_judged_ply) continue;
      ++counts_["moves"];
      counts_["blunders"] += lost >= 0.15 ? 1 : 0;
    }
  }

  [[nodiscard]] int sides() { return counts_["sides"]; }
  [[nodiscard]] std::string report() {
    const auto share = [&](const char* part, const char* whole) {
      return 100.0 * counts_[part] / std::max(counts_[whole], 1);
    };
    return fmt::format("e4 or d4 {:.0f}%, castle {:.0f}%, blunder {:.1f}% ({} sides, {} moves)",
                       share("e4 or d4", "first moves"), share("castled", "sides"),
                       share("blunders", "moves"), sides(), counts_["moves"]);
  }

 private:
  /// People resign, and levels do not, so the ends of their games cannot be compared.
  static constexpr std::size_t last_judged_ply = 60;

  /// By the curve that a review uses.
  double white_chance(const chess::Game& game) {
    if (game.moves().size() < opening_plies || game.moves().size() > last_judged_ply) return 0.5;
    stockfish_.send(uci::position_command(game, chess::Castling::orthodox) + ";go depth 8");
    const std::string said = stockfish_.read_through("bestmove");
    const std::string last = said.substr(said.rfind(" score "));
    const double score = last.starts_with(" score mate")
                             ? (std::stoi(test::word_after(last, " mate")) > 0 ? 1000 : -1000)
                             : std::stoi(test::word_after(last, " cp"));
    const double chance = 1 / (1 + std::exp(-score / 300));
    return game.position().side_to_move() == chess::Color::white ? chance : 1 - chance;
  }

  test::Program stockfish_{{peer_program("stockfish")}};
  std::map<std::string, int> counts_;
};

RatedGame game_at_level(int level, int number) {
  Player player(
      "standard", {},
      {.seed = static_cast<std::uint64_t>(number) + 1, .limits_strength = true, .elo = level});
  chess::Game game;
  while (!game.ending() && game.moves().size() < 80) game.play(player.choose(game));
  return {game.moves(), {{level, level}}};
}

}  // namespace

int nearest_level(int rating) {
  return std::clamp((rating + level_step / 2) / level_step * level_step, level_step, 2400);
}

train::RatedGames peoples_games() {
  const std::string packed = test::outside_data("human/games.pgn.xz");
  if (packed.empty()) throw InputError("AJEEB_TEST_DATA has no human/games.pgn.xz");
  const test::TempFolder files;
  return train::RatedGames(
      files.write("games.pgn", test::run({peer_program("xz"), "-dc", packed}).output));
}

void move_matching() {
  std::vector<RatedGame> games = peoples_games().held_out;
  games.resize(std::min(games.size(), static_cast<std::size_t>(setting("AJEEB_GAMES", 1000))));
  std::map<int, std::vector<double>> seconds;
  std::map<int, double> named;
  for (const RatedGame& rated : games) {
    const auto player_of = [&](chess::Color side) {
      return Player("standard", {},
                    {.limits_strength = true,
                     .elo = std::clamp(rated.ratings[side], 400, 2400),
                     .variety = 0});
    };
    chess::ByColor<Player> players{
        {player_of(chess::Color::white), player_of(chess::Color::black)}};
    chess::Game game;
    for (const chess::Move move : rated.moves) {
      const chess::Color side = game.position().side_to_move();
      if (game.moves().size() >= opening_plies) {
        chess::Move chosen = chess::Move::none();
        const double time = seconds_for([&] { chosen = players[side].choose(game); });
        for (const int group : {0, nearest_level(rated.ratings[side])}) {
          seconds[group].push_back(time);
          named[group] += chosen == move ? 1 : 0;
        }
      }
      game.play(move);
    }
  }
  for (const auto& [group, times] : seconds)
    fmt::print(
        "move-matching: {}: {:.1f}% of {} moves, in {:.1f} ms, and {:.1f} at the 99.9th "
        "percentile\n",
        group == 0 ? "all" : "near " + std::to_string(group),
        100 * named[group] / static_cast<double>(times.size()), times.size(), 1000 * median(times),
        1000 * quantile(times, 0.999));
}

void habits() {
  const int games = setting("AJEEB_GAMES", 200);
  const std::vector<RatedGame> unseen = peoples_games().held_out;
  for (int level = level_step; level <= 2400; level += level_step) {
    Habits people;
    for (const RatedGame& game : unseen) {
      const auto is_near = [&](int rating) { return nearest_level(rating) == level; };
      if (people.sides() < 2 * games && std::ranges::any_of(game.ratings.values, is_near))
        people.add(game, level);
    }
    if (people.sides() > 0) fmt::print("habits: people near {}: {}\n", level, people.report());
    Habits ours;
    for (int number = 0; number < games; ++number) ours.add(game_at_level(level, number), level);
    fmt::print("habits: level {}: {}\n", level, ours.report());
  }
}

}  // namespace ajeeb::benchmark
