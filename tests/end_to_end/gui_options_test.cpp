// Which arm moves, when a GUI's options and the bridge's arguments both name one.

#include "tests/end_to_end/cute_chess.hpp"
#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/end_to_end/gui_fixture.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

/// No move has reached the daemon, or the pins.
void check_untouched(FirmwareFixture& arm) {
  CHECK(arm.fixture.status("fen") == chess::initial_fen);
  CHECK(arm.fixture.status("board") == start_placement);
  CHECK(arm.seen().placement() == start_placement);
}

TEST_CASE("Choosing sim in Cute Chess keeps still an arm that its arguments name") {
  const BridgeFixture fixture;
  const PseudoTerminal port;
  const Words real = {"--port", port.port(), "--calibration", "default"};
  const std::string config = fixture.files.write("bridge.conf", "");
  CuteChess gui;
  SECTION("from the start") { gui.set_command(fixture.bridge(real)); }
  SECTION("added later") {
    gui.set_command(fixture.bridge());
    gui.set_command(fixture.bridge(real));
  }
  SECTION("in a configuration that has changed since the options were saved") {
    gui.set_command(fixture.bridge({"--config", config}));
    fixture.files.write("bridge.conf", "calibration = default\nport = " + port.port());
  }
  gui.choose("Arm Port", "sim");
  CHECK(fixture.comes_to("board", placement_after(play(gui.start_game(), "e2e4"))));
  CHECK(fixture.status("port") == "sim");
  CHECK(port.receive().empty());
}

TEST_CASE("A GUI that asks for no real arm keeps still the arm of a daemon") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  CuteChess gui;
  gui.set_command(arm.fixture.bridge());
  SECTION("sim") { gui.choose("Arm Port", "sim"); }
  SECTION("none") { gui.choose("Arm Port", "none"); }
  SECTION("by an argument") { gui.set_command(arm.fixture.bridge({"--port", "sim"})); }
  const auto daemon = arm.fixture.serve(arm.options);
  Program& bridge = gui.start_game();
  play(bridge, "e2e4");
  bridge.send("setoption name Arm Stop;setoption name Arm Resume");
  CHECK_THAT(bridge.finish().errors, has("This engine does not move the arm"));
  CHECK(arm.fixture.status("arm") == "halted");
  check_untouched(arm);
}

TEST_CASE("A GUI that chose sim keeps still the arm of a daemon that is started during its game") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  auto daemon = arm.fixture.serve();
  Program gui(arm.fixture.bridge());
  gui.send("setoption name Arm Port value sim;isready");
  gui.await("readyok");
  daemon.reset();
  gui.await("info string The game goes on");
  daemon = arm.fixture.serve(arm.options);
  gui.send("position startpos moves e2e4");
  gui.await("info string This engine does not move the arm");
  check_untouched(arm);
}

TEST_CASE("The defaults that Cute Chess has saved never undo the arguments") {
  const BridgeFixture fixture;
  const PseudoTerminal port;
  const Words stated = {"--port", port.port(), "--calibration", "default", "--arm-plays", "engine"};
  const bool has_daemon = GENERATE(false, true);
  CuteChess gui;
  SECTION("saved with no arguments") { gui.set_command(fixture.bridge()); }
  SECTION("saved with other arguments") {
    gui.set_command(fixture.bridge({"--port", "none", "--calibration", fixture.files / "old"}));
  }
  SECTION("saved beside a daemon") {
    const auto daemon = fixture.serve({"--port", "sim"});
    gui.set_command(fixture.bridge());
  }
  const auto daemon = has_daemon ? fixture.serve(stated) : nullptr;
  gui.set_command(fixture.bridge(has_daemon ? Words() : stated));
  const std::string moves = play(gui.start_game(), "e2e4");
  CHECK(fixture.comes_to("fen", to_fen(game_of(moves).position())));
  CHECK(fixture.status("port") == port.port());
  CHECK_THAT(gui.heard, has("Arm Plays stays 'engine'") && !has("offline"));
  CHECK(eventually([&] { return !port.receive().empty(); }));
}

TEST_CASE("A GUI's device and calibration count only if the arguments name none") {
  const BridgeFixture fixture;
  const std::string chosen = fixture.files / "ttyCHOSEN";
  const std::string stated = fixture.files / "ttySTATED";
  const bool has_arguments = GENERATE(false, true);
  CuteChess gui;
  gui.set_command(fixture.bridge(has_arguments ? Words{"--port", stated, "--calibration", "default"}
                                               : Words()));
  gui.choose("Arm Port", chosen);
  gui.choose("Arm Calibration", fixture.files / "absent.json");
  Program& bridge = gui.start_game();
  CHECK(fixture.status("port") == (has_arguments ? stated : chosen));
  if (has_arguments) {
    CHECK_THAT(gui.heard,
               has("Arm Port stays") && has("Arm Calibration stays 'default'") && !has("absent"));
  } else {
    CHECK_THAT(gui.heard, has("absent.json") && !has("stays"));
  }

  bridge.send("setoption name Arm Port value none;setoption name Arm Port value;isready");
  bridge.await("readyok");
  CHECK(fixture.status("port") == (has_arguments ? stated : "sim"));
}

TEST_CASE("The arm leaves a person's pieces alone if either the GUI or the daemon says so") {
  const BridgeFixture fixture;
  const bool daemon_says_so = GENERATE(false, true);
  CuteChess gui;
  gui.set_command(fixture.bridge());
  if (!daemon_says_so) gui.choose("Arm Plays", "engine");
  const auto daemon = fixture.serve({"--arm-plays", daemon_says_so ? "engine" : "both"});
  REQUIRE(fixture.comes_to("board", placement_after(play(gui.start_game(), "e2e4"))));
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"),
             has("carrying the black") && !has("carrying the white"));
}

}  // namespace
}  // namespace ajeeb::test
