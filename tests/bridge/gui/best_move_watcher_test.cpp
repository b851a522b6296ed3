#include "tests/bridge/gui/exchange.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::gui {
namespace {

/// The GUI asks for a move after `moves`, and the engine answers with `best`.
void ask(Exchange& exchange, const std::string& moves, const std::string& best,
         const std::string& limit = "movetime 500") {
  exchange.gui("position startpos moves " + moves + ";go " + limit);
  exchange.engine("bestmove " + best);
}

/// The engine has answered 1. e4 with e5, which has been shown.
struct FirstTurn : Exchange {
  FirstTurn() {
    ask(*this, "e2e4", "e7e5");
    shown.clear();
  }
};

TEST_CASE_METHOD(FirstTurn, "A position that passes over bestmove holds the arm") {
  SECTION("by one ply") { ask(*this, "e2e4 c7c5", "g1f3"); }
  SECTION("by several") { ask(*this, "e2e4 c7c5 g1f3", "d7d6"); }
  SECTION("backwards") { ask(*this, "", "d2d4"); }
  SECTION("with no go") { gui("position startpos moves e2e4 c7c5"); }
  SECTION("just before the GUI quits") { gui("position startpos moves e2e4 c7c5;quit"); }
  SECTION("as a FEN") {
    gui("position fen " + to_fen(test::game_of("e4 c5").position()) + ";go depth 9");
    engine("bestmove g1f3");
  }
  clock.pass(std::chrono::seconds(10));
  CHECK(shown.empty());
  CHECK(holds == 1);
}

TEST_CASE("A GUI that steps on without waiting for bestmove is analysing") {
  Exchange exchange;
  exchange.gui("position startpos;go movetime 900;stop;position startpos moves e2e4;go depth 9");
  exchange.engine("bestmove d2d4;bestmove e7e5");
  CHECK(exchange.shown == ";");
  CHECK(exchange.holds == 1);
}

TEST_CASE_METHOD(FirstTurn, "The arm stays held where the analysed game has the engine's moves") {
  ask(*this, "e2e4 c7c5", "g1f3");
  ask(*this, "e2e4 c7c5 g1f3", "d7d6");
  ask(*this, "e2e4 c7c5 g1f3 d7d6", "d2d4");
  ask(*this, "e2e4 c7c5 g1f3 d7d6 d2d4", "c5d4");
  ask(*this, "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4", "g8f6");
  CHECK(shown.empty());
  CHECK(holds == 1);
  CHECK(to_gui.ends_with("bestmove g8f6;"));
}

TEST_CASE("Analysis is known even if each of its positions comes after ucinewgame") {
  std::vector<std::pair<std::string, std::string>> searches = {
      {"e2e4 c7c5", "c2c3"}, {"e2e4 c7c5 g1f3", "d7d6"}, {"e2e4 c7c5 g1f3 d7d6", "d2d4"}};
  const bool backwards = GENERATE(false, true);
  if (backwards) std::reverse(searches.begin(), searches.end());
  Exchange exchange;
  for (const auto& [moves, best] : searches) {
    exchange.gui("ucinewgame");
    ask(exchange, moves, best);
  }
  CHECK(exchange.shown == (backwards ? "e4c5f3d6;e4c5f3d6d4;" : "e4c5;e4c5c3;"));
  CHECK(exchange.holds == 1);
}

TEST_CASE("Analysis of one side's moves is known in either direction") {
  std::vector<std::string> games = {"a2a3", "a2a3 h7h6 b2b3", "a2a3 h7h6 b2b3 g7g6 c2c3",
                                    "a2a3 h7h6 b2b3 g7g6 c2c3 a7a6 h2h3",
                                    "a2a3 h7h6 b2b3 g7g6 c2c3 a7a6 h2h3 b7b6 g2g3"};
  const bool backwards = GENERATE(false, true);
  const bool says_new_game = GENERATE(false, true);
  if (backwards) std::reverse(games.begin(), games.end());
  Exchange exchange;
  for (std::size_t asked = 0; asked < 4; ++asked) {
    if (says_new_game) exchange.gui("ucinewgame");
    if (asked == (backwards ? 2 : 1)) exchange.shown.clear();
    ask(exchange, games[asked], "e7e5");
  }
  CHECK(exchange.shown.empty());
  CHECK(exchange.holds == 1);
}

TEST_CASE_METHOD(FirstTurn, "After analysis the arm follows a game again") {
  ask(*this, "e2e4 c7c5 g1f3", "d7d6");
  SECTION("a new one") {
    gui("ucinewgame");
    ask(*this, "d2d4", "d7d5");
    CHECK(shown == "d4;d4d5;");
  }
  SECTION("one with clocks") {
    ask(*this, "d2d4", "d7d5", "wtime 900 btime 900");
    CHECK(shown == "d4;d4d5;");
  }
  SECTION("one in which the engine's moves are played") {
    ask(*this, "e2e4 c7c5 g1f3 d7d6 d2d4", "c5d4");
    CHECK(shown.empty());
    ask(*this, "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4", "g8f6");
    CHECK(shown == "e4c5f3d6d4d4d4;e4c5f3d6d4d4d4f6;");
  }
}

TEST_CASE_METHOD(FirstTurn, "Real play is not taken for analysis") {
  SECTION("a takeback") {
    gui("position startpos");
    clock.pass(std::chrono::seconds(1));
    ask(*this, "d2d4", "d7d5");
    CHECK(shown == ";d4;d4d5;");
  }
  SECTION("a move made for the engine in a game with clocks") {
    ask(*this, "e2e4 c7c5 g1f3", "d7d6", "wtime 900 btime 900");
    CHECK(shown == "e4c5f3;e4c5f3d6;");
  }
  SECTION("book moves") {
    ask(*this, "e2e4 e7e5 g1f3 b8c6 f1b5", "a7a6");
    CHECK(shown == "e4e5f3c6b5;e4e5f3c6b5a6;");
  }
  SECTION("a new game with another opening") {
    gui("ucinewgame");
    ask(*this, "d2d4 c7c5", "d4d5");
    CHECK(shown == "d4c5;d4c5d5;");
  }
  SECTION("a new game with the other colour") {
    gui("ucinewgame");
    ask(*this, "", "d2d4");
    CHECK(shown == ";d4;");
  }
  SECTION("pondering that misses and then hits") {
    ask(*this, "e2e4 e7e5 g1f3", "b8c6", "ponder movetime 500;stop");
    ask(*this, "e2e4 e7e5 f1c4", "g8f6");
    ask(*this, "e2e4 e7e5 f1c4 g8f6 d2d3", "c7c6", "ponder movetime 500;ponderhit");
    CHECK(shown == "e4e5c4;e4e5c4f6;e4e5c4f6d3;e4e5c4f6d3c6;");
  }
  SECTION("a look at another line") {
    ask(*this, "e2e4 c7c5", "g1f3", "infinite;stop");
    ask(*this, "e2e4 e7e5 g1f3", "b8c6");
    CHECK(shown == "e4e5f3;e4e5f3c6;");
  }
  CHECK(holds == 0);
}

TEST_CASE("Random games with takebacks are never taken for analysis") {
  test::Rng rng(27);
  for (int round = 0; round < 8; ++round) {
    const bool sends_only_fens = round % 2 == 0;
    const bool has_opponent = round % 4 < 2;
    Exchange exchange;
    std::vector<chess::Game> turns(1);
    for (int turn = 0; turn < 30; ++turn) {
      if (has_opponent && turns.size() > 1 && rng.one_in(5)) turns.pop_back();
      chess::Game game = turns.back();
      if (has_opponent) game.play(test::random_move(rng, game.position()));
      if (game.ending()) break;
      exchange.gui(sends_only_fens ? "position fen " + to_fen(game.position())
                                   : uci::position_command(game, chess::Castling::orthodox));
      exchange.gui("go depth 5");
      const chess::Move best = test::random_move(rng, game.position());
      exchange.engine("bestmove " + to_uci(best, chess::Castling::orthodox));
      game.play(best);
      if (game.ending()) break;
      turns.push_back(game);
    }
    CHECK(exchange.holds == 0);
  }
}

}  // namespace
}  // namespace ajeeb::gui
