#include <cmath>
#include <map>

#include "engine/chess/playout.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search {
namespace {

using chess::Position;

struct Moments {
  double mean = 0;
  double square = 0;
};

/// The goodness of every playout from `position`, each weighed by its chance.
Moments enumerate(const Position& root, const Position& position, int plies, double ratio) {
  const chess::MoveList moves = position.legal_moves();
  if (plies == 0 || moves.empty()) {
    const auto lost = [&](chess::Color side) {
      const bool mated = plies > 0 && position.in_check() && side == position.side_to_move();
      return root.board().men[side].count() - (mated ? 0 : position.board().men[side].count());
    };
    const double goodness = lost(~root.side_to_move()) - ratio * lost(root.side_to_move());
    return {goodness, goodness * goodness};
  }
  Moments sum;
  for (const chess::Move move : moves) {
    const Moments below = enumerate(root, position.after(move), plies - 1, ratio);
    sum.mean += below.mean / static_cast<double>(moves.size());
    sum.square += below.square / static_cast<double>(moves.size());
  }
  return sum;
}

test::Query rollouts(const RolloutOptions& style, int threads = 1) {
  return {"rollout", {.lines = 256}, {.seed = 5, .threads = threads, .rollout = style}};
}

TEST_CASE("Rollout means are within chance of the exact expectations") {
  constexpr int playouts = 20'000;
  const auto [fen, pairs] = GENERATE(
      std::pair("4k3/8/8/3p4/4P3/8/8/4K3 w", 2), std::pair("6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b", 1),
      std::pair("k7/2K5/1P6/8/8/8/7p/8 w", 2), std::pair("r3k3/1P6/8/8/4p3/8/3P4/4K2R w Kq", 1));
  const chess::Game game = test::game_of("", fen);
  const std::vector<Line> lines = rollouts({pairs, playouts, 7.5}).on(game);
  REQUIRE(lines.size() == game.position().legal_moves().size());
  for (const Line& line : lines) {
    const auto [mean, square] =
        enumerate(game.position(), game.position().after(line.moves[0]), 2 * pairs, 7.5);
    const double error = std::sqrt(std::max(0.0, square - mean * mean) / playouts);
    INFO(fen << ' ' << test::first_move(line) << ": " << line.score << " for " << 100 * mean);
    CHECK(std::abs(line.score - 100 * mean) <= 100 * 4 * error + 0.51);
  }
}

TEST_CASE("A rollout counts heads from before the move") {
  const auto score = [](const char* fen, const char* move, const RolloutOptions& style) {
    const chess::Game game = test::game_of("", fen);
    test::Query query = rollouts(style);
    query.limits.root_moves = {parse_move(game.position(), move)};
    return query.on(game).front().score;
  };
  // Kxg8 is forced, and White can then take nothing.
  const char* const sacrifice = "6rk/6pp/8/8/8/1Q6/8/K7 w";
  CHECK(score(sacrifice, "Qxg8", {1, 10, 7.5}) == 100 - 750);
  CHECK(score(sacrifice, "Qxg8", {1, 10, 0.25}) == 100 - 25);
  CHECK(score(sacrifice, "Qxg8", {0, 10, 7.5}) == 100);
  CHECK(score("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8", {5, 10, 7.5}) == 400);
  CHECK(score("7k/8/6K1/8/8/8/8/2Q5 w", "Qc4", {5, 10, 7.5}) == 0);
}

TEST_CASE("A rollout ranks a mate first even where it counts no heads") {
  const chess::Game game = test::game_of("", "6k1/5ppp/8/8/8/7n/6P1/R3K3 w");
  CHECK(test::first_move(rollouts({0, 1, 7.5}).on(game).front()) == "a1a8");
}

TEST_CASE("A rollout plays exactly its playouts and the same on any number of threads") {
  const auto outcome = [](int threads) {
    test::Query query = rollouts({1, 600, 7.5}, threads);
    std::string text;
    query.listener.on_lines = [&](const Progress& progress, const auto&) {
      text = std::to_string(progress.nodes);
    };
    for (const Line& line : query.on(chess::Game()))
      text += ' ' + test::first_move(line) + std::to_string(line.score);
    return text;
  };
  CHECK(outcome(1).starts_with(std::to_string(20 * 600 * 3) + ' '));
  CHECK(outcome(3) == outcome(1));
}

/// Whether `counts` could be those of `choices` equally likely ones: chi-square within five
/// standard deviations.
bool looks_uniform(const std::map<std::string, int>& counts, std::size_t choices, int draws) {
  const double expected = draws / static_cast<double>(choices);
  double chi_square = 0;
  for (const auto& [choice, count] : counts)
    chi_square += (count - expected) * (count - expected) / expected;
  const auto freedom = static_cast<double>(choices - 1);
  return counts.size() == choices && chi_square <= freedom + 5 * std::sqrt(2 * freedom);
}

std::string text_of(const chess::Board& board) {
  std::string text;
  for (const chess::Bitboard set :
       {board.pawns, board.knights, board.diagonal, board.straight, board.men[chess::Color::white],
        board.men[chess::Color::black], board.castling_rooks})
    text += std::to_string(set.bits()) + ' ';
  return text;
}

TEST_CASE("A playout draws each legal move alike and no other") {
  test::Rng rng(24);
  chess::Rng draws(24);
  std::vector<Position> positions = {chess::parse_fen(test::kiwipete),
                                     chess::parse_fen("r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6"),
                                     chess::parse_fen("8/8/8/K2pP2r/8/8/8/7k w - d6"),
                                     chess::parse_fen("4k3/8/8/8/8/8/8/5KR1 w G")};
  while (positions.size() < 60) {
    const Position position =
        test::random_game(rng, rng.below(200), test::random_chess960_start(rng)).position();
    if (!position.legal_moves().empty()) positions.push_back(position);
  }
  for (const Position& position : positions) {
    INFO(to_fen(position));
    const chess::MoveList moves = position.legal_moves();
    const int count = 60 * static_cast<int>(moves.size());
    std::map<std::string, int> seen;
    for (int draw = 0; draw < count; ++draw) ++seen[text_of(play_out(position, 1, draws).board)];
    for (const chess::Move move : moves)
      REQUIRE(seen.contains(text_of(position.after(move).board())));
    REQUIRE(looks_uniform(seen, moves.size(), count));
  }
}

TEST_CASE("random plays each legal move alike") {
  constexpr int draws = 600;
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 1; seed <= draws; ++seed)
    ++seen[test::first_move(test::Query{"random", {}, {.seed = seed}}.on(chess::Game()).front())];
  CHECK(looks_uniform(seen, 20, draws));
}

TEST_CASE("A rollout that is cut short ranks no move by what it takes alone") {
  const chess::Game game = test::game_of("", "6rk/6pp/8/8/8/1Q6/8/K7 w");
  test::Query query = rollouts({1, 600, 7.5});
  query.limits.nodes = 1;
  for (const Line& line : query.on(game)) {
    if (test::first_move(line) == "b3g8") CHECK(line.score == 100 - 750);
  }
}

}  // namespace
}  // namespace ajeeb::search
