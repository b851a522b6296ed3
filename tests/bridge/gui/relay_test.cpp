#include "tests/bridge/gui/exchange.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::gui {
namespace {

using namespace std::chrono_literals;
using test::has;

/// What is put on the table when a GUI sends `lines`, and the engine answers with `answer`.
std::string shown_after(std::string_view lines, std::string_view answer = "") {
  Exchange exchange;
  exchange.gui(lines);
  exchange.engine(answer);
  exchange.clock.pass(10s);
  return exchange.shown;
}

TEST_CASE("The bridge adds its options and hides Ponder") {
  Exchange exchange;
  exchange.gui("xboard;uci;setoption name arm PORT value /dev/t\xE9;setoption\tname Hash value 8");
  exchange.engine(
      "id name X;option name Ponder type check default true;option name Hash type button;uciok");
  CHECK(
      exchange.to_gui ==
      "id name X;option name Hash type button;option name UCI_AnalyseMode type check default false;"
      "option name Arm Port type string default sim;uciok;");
  CHECK(exchange.to_engine == "uci;setoption name Hash value 8;");
  CHECK(exchange.port == "/dev/t\xC3\xA9");
}

TEST_CASE("Both sides' moves reach the table") {
  CHECK(shown_after("position startpos moves e2e4;go wtime 9 btime 9",
                    "bestmove e7e5 ponder g1f3") == "e4;e4e5;");
  CHECK(shown_after("position startpos moves e2e4;go depth 50;stop", "bestmove e7e5") ==
        "e4;e4e5;");
}

TEST_CASE("A bare position is played once it has settled or the GUI leaves") {
  CHECK(shown_after("position startpos moves e2e4;position startpos moves e2e4 e7e5") == "e4e5;");
  CHECK(shown_after("position startpos moves e2e4;quit") == "e4;");
  CHECK(shown_after("position startpos moves e2e4;ucinewgame") == "e4;");
}

TEST_CASE("The first position shown of each game begins it") {
  Exchange exchange;
  exchange.gui("position startpos moves e2e4;go depth 1");
  exchange.engine("bestmove e7e5");
  exchange.gui("position startpos moves e2e4 e7e5 g1f3;ucinewgame");
  CHECK(exchange.beginnings == "B--");
  exchange.gui("position startpos moves d2d4;go infinite;position startpos moves e2e4;go depth 1");
  exchange.engine("bestmove d7d5;bestmove e7e5");
  CHECK(exchange.shown == "e4;e4e5;e4e5f3;e4;e4e5;");
  CHECK(exchange.beginnings == "B--B-");
}

TEST_CASE("Analysis and guesses leave the arm still") {
  const std::string position = "position startpos moves e2e4;";
  for (const char* const go : {"go infinite;stop", "go", "go perft 1", "go mate 3",
                               "go depth 3 searchmoves e7e5", "go ponder wtime 9;stop"}) {
    CHECK(shown_after(position + go, "bestmove e7e5").empty());
  }
  CHECK(shown_after("setoption name UCI_AnalyseMode value true;" + position + "go depth 3",
                    "bestmove e7e5")
            .empty());
  CHECK(shown_after("setoption name UCI_Variant value atomic;" + position + "go depth 3",
                    "bestmove e7e5")
            .empty());
  CHECK(shown_after("uci;isready;ucinewgame;quit", "uciok;readyok").empty());
  CHECK(shown_after(position + "go ponder wtime 9;ponderhit", "bestmove e7e5") == "e4;e4e5;");
}

const std::string from_initial_fen = "position fen " + std::string(chess::initial_fen);

// The lines are those of En Croissant 0.15: analyze_game and get_best_moves in its chess.rs.
TEST_CASE("En Croissant's analysis leaves the arm still") {
  const std::string options = GENERATE(
      "setoption name UCI_Chess960 value false;setoption name Hash value 16;"
      "setoption name MultiPV value 2",
      "setoption name UCI_Chess960 value false;setoption name MultiPV value 1",
      "setoption name MultiPV value 2");
  std::vector<std::pair<std::string, std::string>> searches = {
      {"", "e2e4"}, {" moves e2e4", "e7e5"}, {" moves e2e4 e7e5", "g1f3"}};
  if (GENERATE(false, true)) std::reverse(searches.begin(), searches.end());

  Exchange exchange;
  exchange.gui("uci;isready");
  exchange.engine("uciok;readyok");
  exchange.gui(options);
  for (const auto& [moves, best] : searches) {
    exchange.gui(from_initial_fen + moves);
    exchange.clock.pass(1s);
    exchange.gui("go movetime 500");
    exchange.engine("bestmove " + best);
    CHECK(exchange.to_gui.ends_with("bestmove " + best + ';'));
  }
  exchange.gui("quit");
  CHECK(exchange.shown.empty());
  CHECK_THAT(exchange.to_gui, has("looks like analysis"));
}

TEST_CASE("A game is not taken for En Croissant's analysis") {
  const std::string castling = "setoption name UCI_Chess960 value false;";
  const std::string two_lines = castling + "setoption name MultiPV value 2;";
  const std::string position = from_initial_fen + " moves e2e4;";
  const std::string search = position + "go movetime 500";
  const std::vector<std::string> games = {
      "setoption name Hash value 16;" + castling + search,  // En Croissant's own
      "setoption name MultiPV value 1;" + castling + search,
      two_lines + "ucinewgame;" + search,
      "ucinewgame;" + two_lines + search,
      two_lines + "position startpos moves e2e4;go movetime 500",
      two_lines + position + "go wtime 900 btime 900",
      two_lines + "setoption name UCI_AnalyseMode value false;" + search};
  for (const std::string& lines : games) {
    INFO(lines);
    CHECK(shown_after(lines, "bestmove e7e5") == "e4;e4e5;");
  }
}

TEST_CASE("An engine that plays both sides moves the arm") {
  Exchange exchange;
  exchange.gui("setoption name UCI_Chess960 value false;" + from_initial_fen + ";go movetime 500");
  exchange.engine("bestmove e2e4");
  exchange.gui(from_initial_fen + " moves e2e4;go movetime 500");
  exchange.engine("bestmove e7e5");
  CHECK(exchange.shown == ";e4;e4;e4e5;");
}

TEST_CASE("A position does not settle while the GUI waits for readyok") {
  Exchange exchange;
  exchange.gui("position startpos moves e2e4;isready");
  exchange.clock.pass(10s);
  exchange.engine("readyok");
  exchange.gui("go infinite");
  exchange.clock.pass(10s);
  CHECK(exchange.shown.empty());
}

TEST_CASE("An answer that comes too late or is illegal is not played") {
  const std::string search = "position startpos moves e2e4;go depth 9;";
  CHECK(shown_after(search + "stop;ucinewgame", "bestmove e7e5") == "e4;");
  CHECK(shown_after(search + "quit", "bestmove e7e5") == "e4;");
  CHECK(shown_after(search + "stop;position startpos moves d2d4;go depth 9",
                    "bestmove e7e5;bestmove d7d5") == "e4;d4;d4d5;");
  CHECK(shown_after(search, "bestmove e2e4") == "e4;");
  CHECK(shown_after(search, "bestmove e5") == "e4;");
  CHECK(shown_after(search, "bestmove e7-e5") == "e4;");
}

TEST_CASE("The same position and go again do not take back the engine's move") {
  Exchange exchange;
  for (int round = 0; round < 2; ++round) {
    exchange.gui("position startpos moves e2e4;go depth 1");
    exchange.engine("bestmove e7e5");
  }
  CHECK(exchange.shown == "e4;e4e5;e4e5;");
}

TEST_CASE("Every way of having no move becomes 0000") {
  Exchange exchange;
  exchange.engine("bestmove (none);bestmove a1a1 ponder a1a1;bestmove");
  CHECK(exchange.to_gui == "bestmove 0000;bestmove 0000;bestmove 0000;");
}

TEST_CASE("A bad position never reaches the engine and its go is answered in turn") {
  Exchange exchange;
  exchange.gui("go infinite;position startpos moves e2e5;go depth 1");
  CHECK(exchange.to_engine == "go infinite;stop;");
  CHECK_THAT(exchange.to_gui, has("'e2e5'") && !has("bestmove"));
  exchange.engine("bestmove d2d4");
  CHECK_THAT(exchange.to_gui, has("bestmove d2d4;info string there is no position"));
  CHECK(exchange.to_gui.ends_with("bestmove 0000;"));
}

TEST_CASE("The engine gets a position with only possible rights") {
  Exchange exchange;
  exchange.gui("position  fen 4k3/8/8/8/8/8/8/4K2R w KQkq d6 moves e1h1");
  CHECK(exchange.to_engine == "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1;");
}

TEST_CASE("At the end of input bounded work is finished before the rest is stopped") {
  Exchange exchange;
  exchange.gui("go depth 12;go infinite");
  exchange.relay.on_end_of_input();
  CHECK(exchange.to_engine == "go depth 12;go infinite;");
  exchange.engine("bestmove e2e4;bestmove e2e4");
  CHECK(exchange.to_engine == "go depth 12;go infinite;stop;quit;");
}

TEST_CASE("In hidden-value chess a capture waits for the GUI's word") {
  const std::string position =
      "position startpos values " + test::black_values + " moves e2e4 d7d5";
  const std::string search = "setoption name UCI_Variant value hidden;" + position + ";go depth 1";
  CHECK(shown_after(search, "bestmove e4e5") == "e4d5;e4d5e5;");
  CHECK(shown_after(search, "bestmove e4d5") == "e4d5;");
  Exchange exchange;
  exchange.gui(search);
  exchange.engine("bestmove e4d5");
  exchange.gui(position + " e4d5?");
  exchange.clock.pass(10s);
  CHECK(exchange.shown == "e4d5;e4d5d5?;");
}

TEST_CASE("A bare go is a move and is not cut short where the opponent needs no limit") {
  Exchange exchange;
  exchange.gui("setoption name Evaluator value rollout;position startpos;go");
  exchange.relay.on_end_of_input();
  exchange.engine("bestmove e2e4");
  CHECK(exchange.to_engine.ends_with(";go;quit;"));
  CHECK(exchange.shown == ";e4;");
}

}  // namespace
}  // namespace ajeeb::gui
