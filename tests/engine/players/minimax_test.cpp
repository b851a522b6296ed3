#include "engine/players/minimax.hpp"

#include "engine/eval/classical/classical.hpp"
#include "engine/eval/material.hpp"
#include "engine/players/minimax_player.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search {
namespace {

/// Take one to three counters; whoever takes the last wins.
struct Nim {
  using State = int;
  using Move = int;

  static std::optional<Score> terminal_score(int counters, int /*ply*/) {
    return counters == 0 ? std::optional(-1) : std::nullopt;
  }
  static Score evaluate(int /*counters*/) { return 0; }
  static std::vector<int> moves(int counters) {
    std::vector<int> takes = {1, 2, 3};
    takes.resize(static_cast<std::size_t>(std::min(counters, 3)));
    return takes;
  }
  static int after(int counters, int take) { return counters - take; }
};

TEST_CASE("Minimax solves a game that is not chess") {
  const Pruning pruning = GENERATE(Pruning::none, Pruning::alpha_beta);
  Nim nim;
  for (int counters = 1; counters <= 13; ++counters) {
    const auto [score, line] = Minimax(nim, pruning).search(counters, counters);
    CHECK(score == (counters % 4 == 0 ? -1 : 1));
    if (score > 0) CHECK(line.front() == counters % 4);
  }
}

template <class Evaluator>
auto run_minimax(const chess::Game& game, int depth, Pruning pruning, const Evaluator& evaluator) {
  ChessTree tree(game, evaluator);
  Minimax minimax(tree, pruning);
  const Score score = minimax.search(game.position(), depth).score;
  return std::pair(score, minimax.calls());
}

TEST_CASE("Without pruning minimax is called once for each perft node") {
  CHECK(run_minimax(chess::Game(), 3, Pruning::none, eval::Material()).second ==
        1 + 20 + 400 + 8902);
}

TEST_CASE("Pruning and the material opponent keep minimax's score") {
  test::Rng rng(21);
  for (int round = 0; round < 60; ++round) {
    const chess::Game game = test::random_game(rng, rng.below(200));
    if (game.position().legal_moves().empty()) continue;
    INFO(to_fen(game.position()));
    const int depth = 1 + round % 3;
    const auto [score, calls] = run_minimax(game, depth, Pruning::none, eval::Material());
    const auto pruned = run_minimax(game, depth, Pruning::alpha_beta, eval::Material());
    REQUIRE(pruned.first == score);
    REQUIRE(pruned.second <= calls);
    REQUIRE(test::Query{"material", {.depth = depth}}.on(game).front().score == score);
  }
}

TEST_CASE("The real search finds the mates that minimax finds") {
  test::Rng rng(22);
  int mates = 0;
  for (int round = 0; round < 3000 && mates < 40; ++round) {
    chess::Game game = test::random_game(rng, 150);
    if (game.ending() != chess::Ending::checkmate) continue;
    for (int back = 0; back < 3; ++back) {
      game.undo();
      const Score score = run_minimax(game, 3, Pruning::alpha_beta, eval::Material()).first;
      if (!moves_to_mate(score)) continue;
      ++mates;
      INFO(to_fen(game.position()));
      REQUIRE(test::Query{"standard", {.mate = 2}}.on(game).front().score == score);
    }
  }
  CHECK(mates >= 40);
}

TEST_CASE("Where nothing can be taken or checked the real search has minimax's score") {
  // The pawns are locked, so quiescence adds nothing, and a search for mate leaves no move out.
  const char* const walled = "3k4/8/8/p1p1p1p1/P1P1P1P1/8/8/3K4 w";
  test::Rng rng(23);
  for (int round = 0; round < 30; ++round) {
    const chess::Game game = test::random_game(rng, rng.below(20), chess::parse_fen(walled));
    INFO(to_fen(game.position()));
    REQUIRE(test::Query{"classical", {.depth = 3, .mate = 2}}.on(game).front().score ==
            run_minimax(game, 3, Pruning::none, eval::Classical()).first);
  }
}

}  // namespace
}  // namespace ajeeb::search
