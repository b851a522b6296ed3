#include <csignal>

#include "tests/end_to_end/gui_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

bool is_running(const std::string& process_id) {
  const std::string stat = contents_of("/proc/" + std::string(text::trim(process_id)) + "/stat");
  return !stat.empty() && word_after(stat, ")") != "Z";
}

TEST_CASE("Polyglot plays a whole game through the bridge") {
  const std::string polyglot = outside_program("polyglot");
  if (polyglot.empty()) return;
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  Program client({polyglot, "-noini", "-ec", text::join(fixture.bridge(), " ")});
  client.send("xboard;protover 2");
  client.await("feature done=1");
  client.send("new;sd 4");

  Rng rng(14);
  chess::Game game;
  while (!game.ending()) {
    const chess::Move move = random_move(rng, game.position());
    game.play(move);
    client.send("usermove " + to_uci(move, chess::Castling::orthodox));
    game.play(parse_move(game.position(), word_after(client.await("move "), "move")));
  }
  CHECK_THAT(client.await("0-1"), has("Black mates"));
  CHECK(fixture.comes_to("board", to_fen(game.position().placement())));
  CHECK(fixture.status("fen") == to_fen(game.position()));
}

TEST_CASE("With no daemon the bridge hosts the table and says that the arm is simulated") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge());
  gui.send("uci");
  CHECK_THAT(gui.read_through("uciok"),
             has("info string The arm is simulated") && has("option name Hash") &&
                 has("option name Arm Port type string default <empty>") && !has("Ponder"));
  const std::string moves = play(gui, "e2e4");
  CHECK(fixture.comes_to("board", placement_after(moves)));
  CHECK(fixture.comes_to("arm", "idle"));

  gui.send("position startpos moves " + moves + " a2a3;quit");
  const Outcome outcome = gui.finish();
  CHECK(outcome.status == 0);
  CHECK(fixture.status("arm") == "offline");
  CHECK(fixture.status("board") == placement_after(moves + " a3"));
  CHECK_THAT(outcome.errors, has("The arm is simulated"));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"), has("The arm is simulated"));
}

TEST_CASE("The bridge serves another engine") {
  const std::string stockfish = outside_program("stockfish");
  if (stockfish.empty()) return;
  const BridgeFixture fixture;
  Program gui(fixture.bridge({"--engine", stockfish}));
  gui.send("uci;go infinite;ucinewgame;isready");
  CHECK_THAT(gui.read_through("readyok"),
             has("id name Stockfish") && has("Skill Level") && has("bestmove"));
  CHECK(fixture.comes_to("board", placement_after(play(gui, "e2e4"))));
  gui.send("position fen 7k/6Q1/6K1/8/8/8/8/8 b - - 0 1;go depth 5");
  CHECK(gui.await("bestmove") == "bestmove 0000");
}

TEST_CASE("The first GUI drives and a second only searches until it leaves") {
  const BridgeFixture fixture;
  Program first(fixture.bridge());
  const std::string moves = play(first, "e2e4");
  REQUIRE(fixture.comes_to("board", placement_after(moves)));
  Program second(fixture.bridge());
  second.send("position startpos moves d2d4;go depth 1");
  CHECK_THAT(second.await("info string"), has("only searches"));
  CHECK(fixture.status("board") == placement_after(moves));

  first.send("quit");
  first.finish();
  second.send("position startpos moves c2c4 c7c5 g1f3");
  CHECK(fixture.comes_to("board", placement_after("c4 c5 Nf3")));
}

TEST_CASE("A request for another engine or port gets a message and changes nothing") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  Program gui(fixture.bridge({"--engine", fixture.files.write_script("other", "exit 3")}));
  gui.send("uci");
  CHECK_THAT(gui.read_through("uciok"),
             has("id name Ajeeb") && has("its engine is") && has("Nothing was changed"));
  gui.send("setoption name Arm Port value none");
  CHECK_THAT(gui.await("info string"), has("its port is 'sim', not 'none'"));
  CHECK(fixture.status("port") == "sim");
}

TEST_CASE("An absent arm gives a message and never blocks UCI") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge());
  gui.send("setoption name Arm Calibration value " +
           fixture.files.write("my arm.json", even_table()) + ";setoption name Arm Port value " +
           fixture.files / "ttyABSENT" + ";uci;isready;ucinewgame;isready");
  CHECK_THAT(gui.read_through("readyok") + gui.read_through("readyok"),
             has("a real one") && !has("offline"));
  gui.send("position startpos moves e2e4");
  CHECK_THAT(gui.await("info string The arm is offline"),
             has("ttyABSENT: there is no such device"));
  play(gui, "e2e4");
  CHECK(fixture.status("arm") == "offline");
  CHECK(fixture.status("board") == start_placement);
}

TEST_CASE("The Arm options stop and resume and disable the arm") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge());
  gui.send("setoption name Arm Stop");
  gui.await("info string The arm is stopped");
  const std::string moves = play(gui, "e2e4");
  CHECK(fixture.status("arm") == "halted");
  CHECK(fixture.status("board") == start_placement);
  gui.send("setoption name Arm Resume");
  CHECK(fixture.comes_to("board", placement_after(moves)));

  gui.send("setoption name Arm Enabled value false");
  play(gui, moves + " a2a3");
  gui.finish();
  CHECK(fixture.status("board") == placement_after(moves));
}

TEST_CASE("With Arm Plays engine the arm carries only the engine's pieces") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge({"--arm-plays", "engine"}));
  const std::string moves = play(gui, "e2e4");
  gui.finish();
  CHECK(fixture.status("board") == placement_after(moves));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"),
             has("carrying the black") && !has("carrying the white"));
}

TEST_CASE("An engine that is missing or dies gives a clear message") {
  const BridgeFixture fixture;
  const Outcome missing = run(fixture.bridge({"--engine", fixture.files / "absent"}), "uci\n");
  CHECK(missing.status == 1);
  CHECK_THAT(missing.errors, has("absent: there is no such file"));

  Program gui(
      fixture.bridge({"--engine", fixture.files.write_script("frail", "read line; exit 3")}));
  gui.send("go depth 1");
  CHECK_THAT(gui.await("info string"), has("frail exited with status 3"));
  CHECK(gui.finish().status == 1);
}

TEST_CASE("No engine outlives the bridge") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge(
      {"--engine", fixture.files.write_script("deaf", "echo id $$; exec sleep 600")}));
  const std::string process_id = word_after(gui.await("id"), "id");
  REQUIRE(is_running(process_id));
  SECTION("quit") { gui.send("quit"); }
  SECTION("end of input") { gui.finish(); }
  SECTION("terminated") { gui.signal(SIGTERM); }
  SECTION("killed") { gui.signal(SIGKILL); }
  CHECK(eventually([&] { return !is_running(process_id); }));
}

TEST_CASE("A GUI plays on when the daemon dies and rejoins the next") {
  const BridgeFixture fixture;
  auto daemon = fixture.serve();
  Program gui(fixture.bridge());
  std::string moves = play(gui, "e2e4");
  REQUIRE(fixture.comes_to("board", placement_after(moves)));
  daemon.reset();
  CHECK_THAT(gui.await("info string The game goes on"), has("is no longer running"));
  moves = play(gui, moves + " a2a3");
  daemon = fixture.serve();
  moves = play(gui, moves + " h2h3");
  CHECK(fixture.comes_to("board", placement_after(moves)));
}

TEST_CASE("Saved state that cannot be read is kept and does not stop a GUI's game") {
  const BridgeFixture fixture;
  const std::string file = fixture.files.write("state/state.json", "{\"version\": 99}");
  const Outcome outcome = run(fixture.bridge(), "uci\nposition startpos moves e2e4\ngo depth 1\n");
  CHECK_THAT(outcome.output, has("without the arm") && has("version 99") && has("bestmove"));
  CHECK(run(fixture.bridge({"status"})).status == 1);
  CHECK(run(fixture.bridge({"serve"})).status == 1);
  CHECK(contents_of(file) == "{\"version\": 99}");
}

TEST_CASE("With Arm Plays engine book moves wait until the engine's side is known") {
  const BridgeFixture fixture;
  Program gui(fixture.bridge({"--arm-plays", "engine"}));
  gui.send("position startpos moves e2e4 e7e5;ucinewgame");
  const std::string moves = play(gui, "e2e4 e7e5 g1f3");
  gui.finish();
  CHECK(run(fixture.bridge({"arm", "move", "a3"})).status == 0);
  CHECK(fixture.status("board") == placement_after(moves + " a3"));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"),
             has("carrying the black pawn from e7") && !has("carrying the white"));
}

TEST_CASE("En Croissant's report on a game leaves the table's game alone") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  Program player(fixture.bridge());
  const std::string moves = play(player, "d2d4");
  player.finish();
  REQUIRE(fixture.comes_to("board", placement_after(moves)));

  Program report(fixture.bridge());
  report.send("uci;isready;setoption name UCI_Chess960 value false;setoption name MultiPV value 2");
  for (const char* const line : {" moves e2e4 e7e5", " moves e2e4", ""}) {
    report.send("position fen " + std::string(chess::initial_fen) + line + ";go movetime 20");
    report.await("bestmove");
  }
  report.finish();
  CHECK(fixture.status("fen") == to_fen(game_of(moves).position()));
  CHECK(fixture.status("board") == placement_after(moves));
}

TEST_CASE("Timed analysis leaves the arm still from the first move that is not the engine's") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  Program gui(fixture.bridge());
  const std::string moves = play(gui, "e2e4");
  REQUIRE(fixture.comes_to("board", placement_after(moves)));
  for (const char* const line : {"e2e4 g7g5", "e2e4 g7g5 d2d4", "e2e4 g7g5 d2d4 f7f6"})
    play(gui, line);
  CHECK(fixture.status("fen") == to_fen(game_of(moves).position()));
  CHECK(fixture.status("board") == placement_after(moves));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"),
             has("the GUI did not play the engine's move"));

  gui.send("ucinewgame");
  CHECK(fixture.comes_to("board", placement_after(play(gui, "d2d4"))));
}

TEST_CASE("Analysis from the end of a game does not leave the arm to play that game") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve({"--sim-speed", "1"});
  Program gui(fixture.bridge());
  const std::string opening = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5";
  play(gui, opening + " a4b3");
  play(gui, opening);
  CHECK_THAT(gui.finish().errors, has("looks like analysis"));
  CHECK(fixture.comes_to("arm", "waiting"));
  CHECK_THAT(fixture.status("message"), has("The arm has moves left to make"));
}

TEST_CASE("Two bridges play one game against each other") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  std::array players = {Program(fixture.bridge()), Program(fixture.bridge())};
  std::string moves = play(players[0], "e2e4");
  REQUIRE(fixture.comes_to("board", placement_after(moves)));
  for (std::size_t ply = 1; ply <= 4; ++ply) moves = play(players.at(ply % 2), moves);
  CHECK(fixture.comes_to("board", placement_after(moves)));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"), !has("analysis"));
}

TEST_CASE("With --speak a GUI's bridge reads its prompts aloud") {
  const BridgeFixture fixture;
  const std::string said = fixture.files.write("said", "");
  fixture.files.write_script("bin/espeak-ng", "echo \"$2\" >>" + said);
  Program gui(Words{"/usr/bin/env", "PATH=" + fixture.files / "bin"} +
              fixture.bridge(
                  {"--speak", "--port", fixture.files / "ttyABSENT", "--calibration", "default"}));
  play(gui, "e2e4");
  CHECK(eventually(
      [&] { return contents_of(said).find("The arm cannot be reached.") != std::string::npos; }));
  CHECK_THAT(contents_of(said), has("e4"));
}

TEST_CASE("A second GUI hears when the first chooses another arm") {
  const BridgeFixture fixture;
  Program first(fixture.bridge());
  first.send("uci");
  first.await("uciok");
  Program second(fixture.bridge());
  second.send("uci");
  second.await("uciok");
  first.send("setoption name Arm Port value none");
  CHECK_THAT(second.await("info string"), has("There is no arm"));
}

}  // namespace
}  // namespace ajeeb::test
