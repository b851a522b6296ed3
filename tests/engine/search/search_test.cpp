#include <set>

#include "engine/players/opponents.hpp"
#include "engine/players/random_opening.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search {
namespace {

using test::first_move;
using test::game_of;

std::vector<Line> search(const chess::Game& game, const Limits& limits,
                         const Listener& listener = {}) {
  return test::Query{.limits = limits, .listener = listener}.on(game);
}

Line best_line(const char* fen, int depth, const char* moves = "") {
  return search(game_of(moves, fen), {.depth = depth}).front();
}

TEST_CASE("The search finds mates and counts their moves") {
  const Line morphy = best_line("kbK5/pp6/1P6/8/8/8/8/R7 w", 8);
  CHECK(first_move(morphy) == "a1a6");
  CHECK(moves_to_mate(morphy.score) == 2);
  CHECK(moves_to_mate(best_line("kbK5/pp6/1P6/8/8/8/8/R7 w", 8, "Ra6").score) == -1);
  // Philidor's legacy: Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#.
  CHECK(moves_to_mate(best_line("r6k/6pp/8/6N1/2Q5/8/8/7K w", 10).score) == 4);
}

TEST_CASE("A mate by sacrifice is found although a quiet move wins too") {
  // Philidor's legacy again. With a queen and a knight against a rook, most other moves win too.
  const std::string queen = GENERATE("2Q5/8/8/", "8/1Q6/8/");
  const std::string king = GENERATE("7K", "6K1", "5K2", "4K3", "3K4", "2K5", "1K6");
  const std::string fen = "r6k/6pp/8/6N1/" + queen + king + " w";
  INFO(fen);
  CHECK(moves_to_mate(best_line(fen.c_str(), 13).score) == 4);
}

TEST_CASE("A bare king finds the fork that draws") {
  CHECK(first_move(best_line("8/8/8/4kB2/8/4N3/8/7K b", 6)) == "e5f4");
  CHECK(first_move(best_line("8/2N5/8/1Bk5/4K3/8/8/8 b", 6)) == "c5b6");
}

TEST_CASE("A search for mate leaves no move out") {
  const Line line = search(game_of("", "kbK5/pp6/1P6/8/8/8/8/R7 w"), {.mate = 2}).front();
  CHECK(first_move(line) == "a1a6");
  CHECK(line.moves.size() == 3);
}

TEST_CASE("A search for mate with several lines finds the slower solutions too") {
  // Rf8+ mates in two, and each capture of the rook mates in three.
  const chess::Game game = game_of("", "1k6/6K1/2Qr1R2/4p2N/8/8/8/8 w");
  const std::vector<Line> lines = search(game, {.mate = 3, .lines = 3});
  CHECK(std::ranges::all_of(lines, [](const Line& line) { return is_win(line.score); }));
}

TEST_CASE("Quiescence sees the recapture") {
  CHECK(first_move(best_line("4k3/8/2p5/3p4/8/8/8/3QK3 w", 1)) != "d1d5");
  CHECK(first_move(best_line("4k3/8/8/3r4/8/8/8/3QK3 w", 1)) == "d1d5");
}

TEST_CASE("The losing side takes a draw") {
  const Line repetition = best_line("7k/8/8/8/8/8/8/4Q1K1 w", 6, "Qd1 Kh7 Qe1 Kh8 Qd1 Kh7 Qe1");
  CHECK(first_move(repetition) == "h7h8");
  CHECK(repetition.score == draw_score);
  CHECK(best_line("4k3/8/8/8/8/8/8/R3K3 b - - 99 80", 6).score == draw_score);
  CHECK(moves_to_mate(best_line("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", 6).score) == 1);
}

TEST_CASE("The winning side avoids stalemate") {
  const chess::Game game = game_of("", "7k/8/6K1/8/8/8/8/2Q5 w");
  const Limits limits{
      .depth = 4,
      .root_moves = {parse_move(game.position(), "Qc4"), parse_move(game.position(), "Qc2")}};
  CHECK(first_move(search(game, limits).front()) == "c1c2");
}

TEST_CASE("MultiPV ranks different moves") {
  const std::vector<Line> lines = search(game_of("", test::kiwipete), {.depth = 4, .lines = 5});
  std::set<std::string> moves;
  for (const Line& line : lines) moves.insert(first_move(line));
  CHECK(moves.size() == 5);
  CHECK(std::is_sorted(lines.rbegin(), lines.rend(),
                       [](const Line& a, const Line& b) { return a.score < b.score; }));
  CHECK(search(game_of("", "k7/8/8/8/8/8/8/7K w"), {.depth = 2, .lines = 50}).size() == 3);
}

void check_line(chess::Game game, const Line& line) {
  const std::size_t root = game.moves().size();
  for (const chess::Move move : line.moves) {
    REQUIRE((game.moves().size() == root || !game.ending()));
    REQUIRE(game.position().legal_moves().contains(move));
    game.play(move);
  }
  if (moves_to_mate(line.score)) REQUIRE(game.ending() == chess::Ending::checkmate);
}

TEST_CASE("Wherever a search is cut off its lines are legal and end with the game") {
  test::Rng rng(6);
  for (int round = 0; round < 150; ++round) {
    const chess::Game game = test::random_game(rng, rng.below(300));
    if (game.position().legal_moves().empty()) continue;
    INFO(to_fen(game.position()));
    const Limits limits{.nodes = 1 + rng.below(8000), .lines = 1 + rng.below(3)};
    Line last;
    Listener listener;
    listener.on_lines = [&](const Progress& progress, const std::vector<Line>& lines) {
      REQUIRE(progress.nodes <= limits.nodes);
      for (const Line& line : lines) check_line(game, line);
      last = lines.front();
    };
    const Line best = search(game, limits, listener).front();
    REQUIRE(best.moves == last.moves);
  }
}

TEST_CASE("A move that has failed high is played though the search is cut off") {
  // Where the best move changes, some limits fall between its fail high and its exact score.
  const chess::Game game = game_of("", "8/7p/5k2/5p2/p1p2P2/Pr1pPK2/1P1R3P/8 b");
  std::uint64_t changed_after = 0;
  std::string best;
  Listener listener;
  listener.on_lines = [&](const Progress& progress, const std::vector<Line>& lines) {
    if (first_move(lines.front()) != best) changed_after = progress.nodes;
    best = first_move(lines.front());
  };
  search(game, {.nodes = 100'000}, listener);
  bool is_played = false;
  for (std::uint64_t percent = 99; percent >= 30 && !is_played; --percent) {
    const Line line = search(game, {.nodes = changed_after * percent / 100}).front();
    is_played = line.bound == Bound::lower && first_move(line) == best;
  }
  CHECK(is_played);
}

TEST_CASE("Deeper re-searches do not take over a shallow search") {
  // Without their limit, a search in this game never ends; the node limit stands for that. The TT
  // matters here, so each side keeps its own through the game.
  chess::Rng rng(79);
  chess::Game game = random_opening(chess::Position::initial(), 6, 80,
                                    *opponent_named("standard").make(), {}, rng);
  const Limits limits{.depth = 6, .nodes = 300'000};
  const Control control;
  Listener listener;
  listener.on_lines = [&](const Progress& progress, const std::vector<Line>&) {
    REQUIRE(progress.nodes < limits.nodes);
  };
  struct Side {
    SearchOptions options;
    std::unique_ptr<Searcher> searcher = opponent_named("king-defense").make();
    TranspositionTable table{16};
  };
  Side white{{.eval_options = {0}}};
  Side black{{.eval_options = {50}}};
  while (game.moves().size() < 50 && !game.ending()) {
    Side& side = game.position().side_to_move() == chess::Color::white ? white : black;
    const auto lines =
        side.searcher->search({game, limits, control, listener, side.table, side.options, nullptr});
    game.play(lines.front().moves.front());
  }
}

TEST_CASE("A null move keeps the fifty-move clock") {
  CHECK(chess::parse_fen("4k3/8/8/8/8/8/8/R3K3 w - - 70 80").after_null_move().halfmove_clock() ==
        70);
}

TEST_CASE("The search sees the textbook draws") {
  CHECK(best_line("7k/8/8/7P/8/3B4/8/4K3 w", 10).score == draw_score);
  CHECK(best_line("8/4k3/8/4K3/4P3/8/8/8 w", 10).score == draw_score);
}

}  // namespace
}  // namespace ajeeb::search
