#include <csignal>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

const char* const after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

void check_fails(const Words& command, int status, const std::string& cause) {
  const Outcome outcome = run(command);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.errors, has(cause));
}

TEST_CASE("Every command of the bridge has help") {
  for (const char* const command : {"serve", "play", "status", "replay", "arm", "calibrate"}) {
    const Outcome outcome = run({AJEEB_BRIDGE, command, "--help"});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.output, has(command) && has("--state-dir"));
  }
}

TEST_CASE("Wrong usage of the bridge is named") {
  const BridgeFixture site;
  check_fails(site.bridge({"dance"}), 2, "'dance'");
  check_fails(site.bridge({"status", "--fast"}), 2, "--fast");
  check_fails(site.bridge({"serve", "--index", "2"}), 2, "--index");
  check_fails(site.bridge({"serve", "--arm-speed", "101"}), 2, "1 to 100");
  check_fails(site.bridge({"serve", "--arm-plays", "me"}), 2, "both or engine");
  check_fails(site.bridge({"serve", "--engine", AJEEB_BRIDGE}), 2, "its own engine");
  check_fails(site.bridge({"arm", "wave"}), 2, "'wave'");
  check_fails(site.bridge({"arm", "move"}), 2, "needs a move");
  check_fails(site.bridge({"replay"}), 2, "one file");
}

TEST_CASE("A fresh state folder believes in the start position") {
  const BridgeFixture site;
  CHECK(site.status("fen") == chess::initial_fen);
  CHECK(site.status("board") == start_placement);
  CHECK(site.status("arm") == "offline");
}

TEST_CASE("One daemon holds a folder and only its user can reach it") {
  const BridgeFixture site;
  const auto daemon = site.serve();
  check_fails(site.bridge({"serve"}), 1, "already running");
  using std::filesystem::perms;
  const std::string socket = site.files / "state/control.sock";
  CHECK(std::filesystem::status(socket).permissions() == (perms::owner_read | perms::owner_write));
  daemon->signal(SIGTERM);
  const Outcome outcome = daemon->finish();
  CHECK(outcome.status == 0);
  CHECK(outcome.output.empty());
  CHECK_FALSE(std::filesystem::exists(socket));
}

TEST_CASE("A state folder may have a long path") {
  const TempFolder files;
  const Words options = {"--state-dir", files / std::string(200, 'x')};
  CHECK(run(Words{AJEEB_BRIDGE, "arm", "move", "e4"} + options).status == 0);
  CHECK_THAT(run(Words{AJEEB_BRIDGE, "status"} + options).output,
             has(std::string("board: ") + after_e4));
}

TEST_CASE("The arm commands work with and without a daemon") {
  const BridgeFixture site;
  const auto daemon = GENERATE(false, true) ? site.serve() : nullptr;
  const auto arm = [&](const Words& words) {
    return run(site.bridge(Words{"arm"} + words)).status;
  };
  CHECK(arm({"stop"}) == 0);
  CHECK(arm({"move", "e4"}) == 0);
  CHECK(site.status("board") == start_placement);
  check_fails(site.bridge({"arm", "park"}), 1, "halted");
  CHECK(arm({"resume"}) == 0);
  CHECK(site.comes_to("board", after_e4));
  CHECK(arm({"park"}) == 0);
  check_fails(site.bridge({"arm", "move", "e4"}), 1, "'e4'");
  check_fails(site.bridge({"arm", "sync", "rubbish"}), 1, "rubbish");
  check_fails(site.bridge({"arm", "sync", "pppppppp/pppppppp/pppppppp/pppppppp/p7/8/8/8"}), 1,
              "more than 32");

  REQUIRE(site.comes_to("arm", daemon ? "idle" : "offline"));
  CHECK(arm({"sync", start_placement, "w", "-", "-", "0", "1"}) == 0);
  CHECK(site.status("board") == start_placement);
  CHECK(arm({"reset"}) == 0);
  CHECK(site.comes_to("board", after_e4));
}

TEST_CASE("sim and none never change what is believed of a real board") {
  const BridgeFixture site;
  const Words real = {"--port", site.files / "ttyABSENT", "--calibration", "default"};
  REQUIRE(run(site.bridge(Words{"arm", "sync", after_e4} + real)).status == 0);
  const std::string game = site.files.write("game.pgn", "1. d4 d5 *");
  for (const char* const port : {"sim", "none"})
    CHECK(run(site.bridge({"replay", game, "--port", port})).status == 0);
  const Outcome synced = run(site.bridge({"arm", "sync"}));
  CHECK(synced.status == 0);
  CHECK_THAT(synced.output, has("the simulated one"));
  check_fails(site.bridge({"arm", "sync", "--port", "none"}), 1, "no arm");
  CHECK(site.status("board") == after_e4);
  CHECK(site.status("board", {"--port", "sim"}) ==
        "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR");
}

TEST_CASE("A real port needs a good calibration that someone chose") {
  const BridgeFixture site;
  const Words replay = {"replay", site.files.write("game.pgn", "1. e4 *"), "--port",
                        site.files.write("no-tty", "")};
  check_fails(site.bridge(replay), 1, "without a calibration");
  const std::string bad =
      site.files.write("bad.json", replaced(even_table(), "[180, 190, 27]", "[180, 100, 27]"));
  check_fails(site.bridge(replay + Words{"--calibration", bad}), 1, "a1");
  check_fails(site.bridge(replay + Words{"--calibration", "default"}), 1, "not a serial port");
  CHECK(contents_of(site.files / "no-tty").empty());
}

TEST_CASE("A configuration file gives options and the command line overrules it") {
  const BridgeFixture site;
  site.files.write("etc/arm.json", even_table());
  const std::string config = site.files.write("etc/bridge.conf",
                                              "\xEF\xBB\xBF# mine\r\nversion = 1\r\nport = "
                                              "none\r\ncalibration = arm.json\r\ndepth = 2\r\n");
  {
    const auto daemon = site.serve({"--config", config});
    CHECK(site.status("port") == "none");
    check_fails(site.bridge({"arm", "park", "--port", "sim"}), 1, "its port is 'none', not 'sim'");
  }
  CHECK(run(site.bridge({"arm", "park", "--config", config, "--port", "sim"})).status == 0);
  check_fails(site.bridge({"status", "--config", site.files.write("a.conf", "prot = sim")}), 1,
              "prot");
  check_fails(site.bridge({"status", "--config", site.files.write("b.conf", "arm-speed = fast")}),
              1, "b.conf");
  check_fails(site.bridge({"status", "--config", site.files.write("c.conf", "version = 2")}), 1,
              "version");
}

TEST_CASE("A console game is played to mate") {
  const BridgeFixture site;
  const Outcome outcome = run(
      site.bridge({"play", "--depth", "3", "--side", "black", "--fen", "7k/8/6K1/8/8/8/8/R7 b"}),
      "Kh7\nKg8\n");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output,
             has("'Kh7' is not a legal move") && has("2. Ra8#") && has("white wins by checkmate"));
  CHECK(site.status("board") == "R5k1/8/6K1/8/8/8/8/8");
}

TEST_CASE("An unfinished game is resumed and not replaced unasked") {
  const BridgeFixture site;
  const Words play = {"play", "--side", "both"};
  run(site.bridge(play), "e4\ne5\n");
  run(site.bridge(play), "undo\n");
  const std::string game = site.files.write("game.pgn", "1. d4 *");
  check_fails(site.bridge({"replay", game}), 1, "--replace");
  CHECK(site.status("board") == after_e4);
  CHECK(run(site.bridge({"replay", game, "--replace"})).status == 0);

  run(site.bridge(), "position startpos moves e2e4\n");
  check_fails(site.bridge(play), 1, "unfinished game from a GUI");
  check_fails(site.bridge({"play", "--replace", "--option", "Hush=1"}), 1, "'Hush'");
  CHECK(site.status("board") == after_e4);
}

TEST_CASE("With no host an arm command is not quietly given to the simulated arm") {
  const BridgeFixture site;
  const std::string port = site.files / "ttyABSENT";
  run(site.bridge({"arm", "move", "e4", "--port", port, "--calibration", "default"}));
  check_fails(site.bridge({"arm", "resume"}), 1, "--port '" + port + "' --calibration 'default'");
  check_fails(site.bridge({"arm", "stop"}), 1, "ttyABSENT");
  CHECK_THAT(site.status("message"), has("Cut the power") && has("kept stopped"));
  CHECK(site.status("message", {"--port", "sim"}).empty());
}

TEST_CASE("A value in a configuration file may stand in quotes") {
  const BridgeFixture site;
  const auto daemon =
      site.serve({"--config", site.files.write("a.conf", "port = \"none\"\narm-speed = '50'")});
  CHECK(site.status("port") == "none");
}

}  // namespace
}  // namespace ajeeb::test
