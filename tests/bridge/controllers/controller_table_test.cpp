#include "bridge/controllers/table/controller_table.hpp"

#include "tests/bridge/robot/keeper_fixture.hpp"
#include "tests/bridge/robot/true_robot.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/pseudo_terminal.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::controllers {
namespace {

using test::has;

TEST_CASE("A calibration is refused if its controller is unknown or cannot drive it") {
  calibration::Calibration arm = calibration::default_profile();
  calibration::Calibration gantry = test::taught_draft("gantry").values;
  CHECK(controller_for(arm).name == "firmware");
  CHECK(controller_for(gantry).name == "grbl");
  std::swap(arm.controller, gantry.controller);
  CHECK_THROWS_WITH(controller_for(arm), has("GRBL cannot drive"));
  CHECK_THROWS_WITH(controller_for(gantry), has("firmware cannot drive"));
  arm.controller = "marlin";
  CHECK_THROWS_WITH(controller_for(arm), has("'marlin'") && has("firmware or grbl"));
}

TEST_CASE("An arm with old firmware is not moved until it has been flashed again") {
  test::KeeperFixture fixture;
  bool is_old = true;
  std::string sent;
  fixture.cable.noise_to_arm = [&](const std::string& bytes) {
    sent += bytes;
    return bytes;
  };
  fixture.cable.noise = [&](const std::string& line) {
    const std::size_t name = line.find("ajeeb-arm");
    if (!is_old || name == std::string::npos) return line;
    return test::serial_line(line.substr(0, name) + "ajeeb-arm 1");
  };
  fixture.show("e4");
  fixture.pass_seconds(30);
  CHECK_THAT(fixture.keeper->message(), has("flash the firmware again"));
  CHECK_THAT(sent, has("HELLO") && !has("PINS") && !has("WAKE"));

  is_old = false;
  fixture.finish();
  CHECK(fixture.board() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("The doctor asks for old firmware to be flashed again") {
  platform::EventLoop loop(platform::EventLoop::Role::helper);
  const test::PseudoTerminal board;
  platform::Timer polling(loop);
  const std::function<void()> answer = [&] {
    const std::string received = board.receive();
    if (received.find('?') != std::string::npos)
      board.send(test::serial_line("0 NOW off 0 0 none"));
    if (received.find("1 HELLO") != std::string::npos)
      board.send(test::serial_line("1 OK ajeeb-arm 1"));
    polling.start(platform::Milliseconds(1), answer);
  };
  answer();
  CHECK_THROWS_WITH(check_port(loop, board.port(), std::nullopt), has("flash the firmware again"));
}

}  // namespace
}  // namespace ajeeb::controllers
