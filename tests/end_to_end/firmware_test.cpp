#include <unistd.h>

#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/serial_lines.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

// The real firmware image, under simavr.

TEST_CASE("A GUI's game with castling and en passant is played on the pins", "[slow]") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  Program gui(arm.fixture.bridge(arm.options));
  gui.send("uci;isready;ucinewgame;isready");
  gui.await("readyok");
  gui.await("readyok");
  arm.uno.let_run(2);
  CHECK(arm.seen().pulses() == 0);

  // Gundersen against Faul, Melbourne 1928. The engine finds the last move, a mate by en passant.
  const std::string moves =
      "e2e4 e7e6 d2d4 d7d5 e4e5 c7c5 c2c3 c5d4 c3d4 f8b4 b1c3 b8c6 g1f3 g8e7 f1d3 e8g8 d3h7 g8h7 "
      "f3g5 h7g6 h2h4 c6d4 d1g4 f7f5 h4h5 g6h6 g5e6 g7g5";
  gui.send("position startpos moves " + moves + ";go depth 3");
  CHECK(gui.await("bestmove") == "bestmove h5g6");
  arm.check_ends_with("r1bq1r2/pp2n3/4N1Pk/3pPp2/1b1n2Q1/2N5/PP3PP1/R1B1K2R");
}

TEST_CASE("A replay with long castling is played on the pins by the reference arm's table",
          "[slow]") {
  const std::string table = outside_data("arm/controlMovements.json");
  if (table.empty() || existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(contents_of(table));
  const auto daemon = arm.fixture.serve(arm.options);
  // Réti against Tartakower, Vienna 1910.
  const std::string game =
      "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 "
      "8. O-O-O Nxe4 9. Qd8+ Kxd8 10. Bg5+ Kc7 11. Bd8# 1-0";
  CHECK(run(arm.fixture.bridge({"replay", arm.fixture.files.write("game.pgn", game)})).status == 0);
  arm.check_ends_with("rnbB1b1r/ppk2ppp/2p5/4q3/4n3/8/PPP2PPP/2KR1BNR");
}

TEST_CASE("The firmware finishes a transfer alone and its button latches a stop") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  auto daemon = arm.fixture.serve(arm.options);
  run(arm.fixture.bridge({"arm", "move", "e4"}));
  REQUIRE(eventually([&] { return arm.seen().holds_a_piece(); }));
  daemon.reset();
  REQUIRE(eventually([&] { return !arm.seen().holds_a_piece(); }));

  arm.uno.set_button(true);
  arm.uno.let_run(0.1);
  arm.uno.set_button(false);
  daemon = arm.fixture.serve(arm.options);
  CHECK(arm.fixture.comes_to("arm", "halted"));
  run(arm.fixture.bridge({"arm", "move", "e5"}));
  arm.uno.let_run(8);
  CHECK(arm.seen().placement() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
  run(arm.fixture.bridge({"arm", "resume"}));
  arm.check_ends_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
}

/// Returns once the firmware has accepted the request.
void order(const VirtualUno& uno, int sequence, const std::string& request) {
  const std::string line = '\n' + serial_line(std::to_string(sequence) + ' ' + request);
  REQUIRE(write(uno.terminal(), line.data(), line.size()) > 0);
  std::string answer;
  for (char byte = 0; !answer.starts_with(std::to_string(sequence) + ' ') || byte != '\n';
       answer += byte) {
    if (byte == '\n') answer.clear();
    REQUIRE(read(uno.terminal(), &byte, 1) == 1);
  }
  REQUIRE_THAT(answer, has(" OK "));
}

TEST_CASE("Pulses are within 5 microseconds even while the serial port and the switches are busy") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  const auto asked = GENERATE(std::array{400, 2600, 1500, 777}, std::array{2500, 500, 1023, 2049});
  const std::map<int, std::size_t> joint_on = {{9, 0}, {10, 1}, {5, 2}, {6, 3}};
  std::array<int, 4> counts{};
  double worst = 0;
  VirtualUno uno(AJEEB_FIRMWARE, [&](int pin, double width) {
    ++counts.at(joint_on.at(pin));
    worst = std::max(worst, std::abs(width - asked.at(joint_on.at(pin))));
  });
  uno.let_run(0.1);
  {
    const auto paused = uno.pause();
    uno.connect_switches([&](const std::string& square) {
      return square[0] % 2 == static_cast<int>(uno.seconds() * 10) % 2;
    });
  }
  REQUIRE(write(uno.terminal(), "#", 1) == 1);
  int sequence = 0;
  for (std::size_t joint = 0; joint < asked.size(); ++joint) {
    order(uno, ++sequence,
          "JOINT " + std::to_string(joint) + " 400 2600 " + std::to_string(asked.at(joint)) +
              " 100 100");
  }
  order(uno, ++sequence, "GRIP 900");
  order(uno, ++sequence, "WAKE 1");
  while (sequence < 800) order(uno, ++sequence, "STATUS");

  const auto paused = uno.pause();
  CHECK(counts[3] > 100);
  CHECK(worst <= 5);
}

TEST_CASE("A stop reaches the firmware without a calibration") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  arm.uno.let_run(0.1);
  CHECK_THAT(run(arm.fixture.bridge({"arm", "stop", "--port", arm.uno.port()})).output,
             has("stopped"));
  arm.uno.let_run(0.1);
  const BridgeFixture other;
  const auto daemon = other.serve(arm.options);
  CHECK(other.comes_to("arm", "halted"));
}

}  // namespace
}  // namespace ajeeb::test
