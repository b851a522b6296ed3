#include <csignal>
#include <regex>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/web_client.hpp"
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

TEST_CASE("A command's help has its own options first and only those that affect it") {
  const auto options_of = [](const std::string& command) {
    const std::string help = run({AJEEB_BRIDGE, command, "--help"}).output;
    const std::regex option("\n  --([-a-z]+)");
    return Words(std::sregex_token_iterator(help.begin(), help.end(), option, 1), {});
  };
  CHECK(options_of("games") == Words{"json", "state-dir", "config", "help", "version"});
  CHECK(options_of("watch") == Words{"game", "fen", "out", "corners", "config", "help", "version"});
  CHECK(options_of("serve").front() == "http");
  CHECK(options_of("lichess").front() == "seek");
  // Scripts pass the same general options to every command.
  const BridgeFixture fixture;
  CHECK(run(fixture.bridge({"games", "--port", "sim", "--arm-speed", "50"})).status == 0);
}

TEST_CASE("A switch may be set in a configuration file") {
  const BridgeFixture fixture;
  const auto status_with = [&](const std::string& line) {
    return run(fixture.bridge({"status", "--config", fixture.files.write("a.conf", line)})).output;
  };
  CHECK(status_with("json = Yes").starts_with('{'));
  CHECK(status_with("json = off").starts_with("fen: "));
}

TEST_CASE("Wrong usage of the bridge is named") {
  const BridgeFixture fixture;
  check_fails(fixture.bridge({"dance"}), 2, "'dance'");
  check_fails(fixture.bridge({"status", "--fast"}), 2, "--fast");
  check_fails(fixture.bridge({"play", "--spaek"}), 2, "Did you mean '--speak'?");
  check_fails(fixture.bridge({"serve", "--index", "2"}), 2, "--index");
  check_fails(fixture.bridge({"serve", "--arm-speed", "101"}), 2, "1 to 100");
  check_fails(fixture.bridge({"serve", "--arm-plays", "me"}), 2, "both or engine");
  check_fails(fixture.bridge({"serve", "--engine", AJEEB_BRIDGE}), 2, "its own engine");
  check_fails(fixture.bridge({"arm", "wave"}), 2, "'wave'");
  check_fails(fixture.bridge({"arm", "move"}), 2, "needs a move");
  check_fails(fixture.bridge({"replay"}), 2, "one file");
}

TEST_CASE("A fresh state folder believes in the start position") {
  const BridgeFixture fixture;
  CHECK(fixture.status("fen") == chess::initial_fen);
  CHECK(fixture.status("board") == start_placement);
  CHECK(fixture.status("arm") == "offline");
}

TEST_CASE("One daemon holds a folder and only its user can reach it") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve();
  check_fails(fixture.bridge({"serve"}), 1,
              "Ajeeb is already running. Its page is at http://127.0.0.1:" +
                  std::to_string(page_port(*daemon)) + ".");
  using std::filesystem::perms;
  const std::string socket = fixture.files / "state/control.sock";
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
  const BridgeFixture fixture;
  const auto daemon = GENERATE(false, true) ? fixture.serve() : nullptr;
  const auto arm = [&](const Words& words) {
    return run(fixture.bridge(Words{"arm"} + words)).status;
  };
  CHECK(arm({"stop"}) == 0);
  CHECK(arm({"move", "e4"}) == 0);
  CHECK(fixture.status("board") == start_placement);
  check_fails(fixture.bridge({"arm", "park"}), 1, "halted");
  CHECK(arm({"resume"}) == 0);
  CHECK(fixture.comes_to("board", after_e4));
  CHECK(arm({"park"}) == 0);
  check_fails(fixture.bridge({"arm", "move", "e4"}), 1, "'e4'");
  check_fails(fixture.bridge({"arm", "sync", "rubbish"}), 1, "rubbish");
  check_fails(fixture.bridge({"arm", "sync", "pppppppp/pppppppp/pppppppp/pppppppp/p7/8/8/8"}), 1,
              "more than 32");

  REQUIRE(fixture.comes_to("arm", daemon ? "idle" : "offline"));
  CHECK(arm({"sync", start_placement, "w", "-", "-", "0", "1"}) == 0);
  CHECK(fixture.status("board") == start_placement);
  CHECK(arm({"reset"}) == 0);
  CHECK(fixture.comes_to("board", after_e4));
}

TEST_CASE("sim and none never change what is believed of a real board") {
  const BridgeFixture fixture;
  const Words real = {"--port", fixture.files / "ttyABSENT", "--calibration", "default"};
  REQUIRE(run(fixture.bridge(Words{"arm", "sync", after_e4} + real)).status == 0);
  const std::string game = fixture.files.write("game.pgn", "1. d4 d5 *");
  for (const char* const port : {"sim", "none"})
    CHECK(run(fixture.bridge({"replay", game, "--port", port})).status == 0);
  const Outcome synced = run(fixture.bridge({"arm", "sync"}));
  CHECK(synced.status == 0);
  CHECK_THAT(synced.output, has("the simulated one"));
  check_fails(fixture.bridge({"arm", "sync", "--port", "none"}), 1, "no arm");
  CHECK(fixture.status("board") == after_e4);
  CHECK(fixture.status("board", {"--port", "sim"}) ==
        "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR");
}

TEST_CASE("A real port needs a good calibration that someone chose") {
  const BridgeFixture fixture;
  const Words replay = {"replay", fixture.files.write("game.pgn", "1. e4 *"), "--port",
                        fixture.files.write("no-tty", "")};
  check_fails(fixture.bridge(replay), 1, "without a calibration");
  const std::string bad =
      fixture.files.write("bad.json", replaced(even_table(), "[180, 190, 27]", "[180, 100, 27]"));
  check_fails(fixture.bridge(replay + Words{"--calibration", bad}), 1, "a1");
  check_fails(fixture.bridge(replay + Words{"--calibration", "default"}), 1, "not a serial port");
  CHECK(contents_of(fixture.files / "no-tty").empty());
}

TEST_CASE("A configuration file gives options and the command line overrules it") {
  const BridgeFixture fixture;
  fixture.files.write("etc/arm.json", even_table());
  const std::string config = fixture.files.write("etc/bridge.conf",
                                                 "\xEF\xBB\xBF# mine\r\nversion = 1\r\nport = "
                                                 "none\r\ncalibration = arm.json\r\ndepth = 2\r\n");
  {
    const auto daemon = fixture.serve({"--config", config});
    CHECK(fixture.status("port") == "none");
    check_fails(fixture.bridge({"arm", "park", "--port", "sim"}), 1,
                "its port is 'none', not 'sim'");
  }
  CHECK(run(fixture.bridge({"arm", "park", "--config", config, "--port", "sim"})).status == 0);
  check_fails(fixture.bridge({"status", "--config", fixture.files.write("a.conf", "prot = sim")}),
              1, "prot");
  check_fails(
      fixture.bridge({"status", "--config", fixture.files.write("b.conf", "arm-speed = fast")}), 1,
      "b.conf");
  check_fails(fixture.bridge({"status", "--config", fixture.files.write("c.conf", "version = 2")}),
              1, "version");
}

TEST_CASE("A console game is played to mate") {
  const BridgeFixture fixture;
  const Outcome outcome = run(
      fixture.bridge({"play", "--depth", "3", "--side", "black", "--fen", "7k/8/6K1/8/8/8/8/R7 b"}),
      "Kh7\nKg8\n");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output,
             has("'Kh7' is not a legal move") && has("2. Ra8#") && has("white wins by checkmate"));
  CHECK(fixture.status("board") == "R5k1/8/6K1/8/8/8/8/8");
}

TEST_CASE("An unfinished game is resumed and not replaced unasked") {
  const BridgeFixture fixture;
  const Words play = {"play", "--side", "both"};
  run(fixture.bridge(play), "e4\ne5\n");
  run(fixture.bridge(play), "undo\n");
  const std::string game = fixture.files.write("game.pgn", "1. d4 *");
  check_fails(fixture.bridge({"replay", game}), 1, "--replace");
  CHECK(fixture.status("board") == after_e4);
  CHECK(run(fixture.bridge({"replay", game, "--replace"})).status == 0);

  run(fixture.bridge(), "position startpos moves e2e4\n");
  check_fails(fixture.bridge(play), 1, "unfinished game from a GUI");
  check_fails(fixture.bridge({"play", "--replace", "--option", "Hush=1"}), 1, "'Hush'");
  CHECK(fixture.status("board") == after_e4);
}

TEST_CASE("With no host an arm command is not quietly given to the simulated arm") {
  const BridgeFixture fixture;
  const std::string port = fixture.files / "ttyABSENT";
  run(fixture.bridge({"arm", "move", "e4", "--port", port, "--calibration", "default"}));
  check_fails(fixture.bridge({"arm", "resume"}), 1,
              "--port '" + port + "' --calibration 'default'");
  check_fails(fixture.bridge({"arm", "stop"}), 1, "ttyABSENT");
  CHECK_THAT(fixture.status("message"), has("Cut the power") && has("stay stopped"));
  CHECK(fixture.status("message", {"--port", "sim"}).empty());
}

TEST_CASE("A value in a configuration file may stand in quotes") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve(
      {"--config", fixture.files.write("a.conf", "port = \"none\"\narm-speed = '50'")});
  CHECK(fixture.status("port") == "none");
}

}  // namespace
}  // namespace ajeeb::test
