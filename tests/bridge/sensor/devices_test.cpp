// The sensors' hardware, and what goes wrong with it.

#include "bridge/sensor/port_tap.hpp"
#include "bridge/sensor/reed/reed_board.hpp"
#include "tests/bridge/sensor/dgt_stand_in.hpp"
#include "tests/bridge/sensor/sensed_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/manual_clock.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::test {
namespace {

using namespace std::string_literals;
using chess::Square;
using Fault = FakeDevices::Fault;

TEST_CASE("The DGT stand-in sends what the protocol's description says") {
  DgtStandIn board;
  CHECK(board.show(games::initial_layout()).empty());
  // A dump has the id 6 with the top bit set, a length of 67, and then a8 to h1. The codes of pawn,
  // rook, knight, bishop, king and queen are 1 to 6 for White, and 7 to 12 for Black.
  CHECK(board.receive("\x42") == "\x86\x00\x43\x08\x09\x0A\x0C\x0B\x0A\x09\x08"s +
                                     std::string(8, 7) + std::string(32, 0) + std::string(8, 1) +
                                     "\x02\x03\x04\x06\x05\x04\x03\x02");
  // An update has the id 14, a length of 5, the field and the code. e4 is field 36, and e2 is 52.
  CHECK(board.receive("\x44").empty());
  CHECK(board.show(game_of("e4").position().placement()) ==
        "\x8E\x00\x05\x24\x01\x8E\x00\x05\x34\x00"s);
  CHECK(board.receive("\x40").empty());
  CHECK(board.show(games::initial_layout()).empty());
}

TEST_CASE("A DGT board may be set up the other way round") {
  SensedTable table(SensorKind::dgt, SensedTable::Arm::absent, {.people = "both"});
  table.devices.fault = Fault::unplugged;
  table.withdraw(2);
  table.devices.dgt_is_turned = true;
  table.devices.fault = Fault::none;
  table.act("3 -g1 +f3");
  CHECK(table.moves() == "Nf3");
}

TEST_CASE("A reed board on the arm's port reads a report that arrives in pieces") {
  struct Port final : platform::Channel {
    void write(std::string_view /*bytes*/) override {}
  };
  ManualClock clock;
  sensor::PortTap tap;
  platform::ByteReceiver port;
  std::string heard_by_arm;
  const auto arm = tap.wrap([&](platform::ByteReceiver receiver) {
    port = std::move(receiver);
    return std::make_unique<Port>();
  })({[&](std::string_view bytes) { heard_by_arm += bytes; }});
  std::string seen;
  const auto on_reading = [&](const sensor::Reading& reading) { seen = reading.symbols(); };
  const auto reed = sensor::reed_kind.make({clock, {.bytes = tap.tap()}, {on_reading}});
  clock.pass({});

  const std::string report = serial_line("0 BOARD 255 0 0 0 0 0 0 1");
  port.on_bytes(report.substr(0, 9));
  port.on_bytes(report.substr(9));
  clock.pass(platform::Milliseconds(1000));
  CHECK(seen == std::string(8, 'o') + std::string(48, '.') + "o.......");
  CHECK(heard_by_arm == report);
}

TEST_CASE("A sensor that fails is named and typing still works") {
  const auto [kind, fault, cause] = GENERATE(values<std::tuple<SensorKind, Fault, const char*>>(
      {{SensorKind::camera, Fault::unplugged, "no such device"},
       {SensorKind::camera, Fault::silent, "the camera"},
       {SensorKind::camera, Fault::dark, "picture is dark"},
       {SensorKind::camera, Fault::frozen, "picture is frozen"},
       {SensorKind::reed, Fault::unplugged, "no such device"},
       {SensorKind::reed, Fault::silent, "Flash this release's firmware"},
       {SensorKind::dgt, Fault::unplugged, "no such device"},
       {SensorKind::dgt, Fault::silent, "no DGT board answers"}}));
  INFO(cause);
  SensedTable table(kind, SensedTable::Arm::present, {.people = "both"});
  table.act("-e2 +e4");
  table.devices.fault = fault;
  table.withdraw(15);
  CHECK(table.status().sensor == sensor::State::offline);
  CHECK_THAT(table.status().message, has(cause) && has("Moves can still be typed"));

  table.home.ask(session::PlayMove{"c5"});
  table.withdraw(30);
  CHECK(table.board().layout() == game_of("e4 c5").position().placement());
  table.devices.fault = Fault::none;
  table.act("40 -g1 +f3");
  CHECK(table.moves() == "e4 c5 Nf3");
  CHECK(table.status().message.empty());
}

TEST_CASE("A stuck switch is named and the game goes on around it") {
  SensedTable table(SensorKind::reed, SensedTable::Arm::present, {.people = "both"});
  table.devices.closed_switches = chess::Bitboard(Square::h5);
  table.withdraw(3);
  CHECK_THAT(table.status().message, has("h5 should be empty") && has("'arm sync'"));
  table.home.ask(host::ArmCommand{host::Sync{}});
  table.act("1 -e2 +e4");
  CHECK_THAT(table.home.told, has("stuck at h5"));
  CHECK(table.moves() == "e4");
}

TEST_CASE("Switches that the arm's magnet trips as it passes are no move") {
  SensedTable table(SensorKind::reed, SensedTable::Arm::present, {.people = "both"});
  table.home.ask(session::PlayMove{"e4"});
  for (int tenths = 0; tenths < 600 && !table.status().carrying; ++tenths) table.withdraw(0.1);
  table.devices.closed_switches = chess::Bitboard(Square::e3) | chess::Bitboard(Square::d5);
  table.withdraw(3);
  table.devices.closed_switches = {};
  table.withdraw(30);
  CHECK(table.moves() == "e4");
  CHECK(table.status().message.empty());
}

TEST_CASE("A move made while the daemon was down is entered when it starts") {
  SensedTable table(GENERATE(SensorKind::reed, SensorKind::dgt, SensorKind::camera),
                    SensedTable::Arm::present, {.people = "both"});
  table.act("-e2 +e4");
  table.home.kill_bridge();
  table.act("-e7 +e5");
  table.home.start_bridge();
  table.home.host->serve();
  table.withdraw(10);
  CHECK(table.moves() == "e4 e5");
}

TEST_CASE("Corners that were set are kept for their camera") {
  SensedTable table(SensorKind::camera, SensedTable::Arm::absent, {});
  table.home.ask(host::SensorCommand(host::SetCorners{"116,385 478,442 500,113 190,78"}));
  table.withdraw(5);
  table.home.host.reset();
  const host::SavedState saved = host::StateFolder(table.home.folder()).load();
  REQUIRE(saved.hardware.camera);
  CHECK(saved.hardware.camera->source == "/dev/sensor");
  CHECK(sensor::parse_corners(saved.hardware.camera->corners)[1] == sensor::Point{478, 442});
}

TEST_CASE("Corners are read as people write them") {
  const sensor::Corners square = {{{-2, 100}, {100, 100.5}, {100, 0}, {0, 0}}};
  CHECK(sensor::parse_corners("-2,100 100,100.5 100,0 0,0\r\n") == square);
  CHECK(sensor::parse_corners("[(-2, 100); (100, 100.5); (100, 0); (0, 0)]") == square);
  CHECK_THROWS_WITH(sensor::parse_corners("0,0 100,0 100,100"), has("has 6 numbers"));
  CHECK_THROWS_WITH(sensor::parse_corners("0,0 100,0 100,nan 0,100"), has("'nan' is not a number"));
  CHECK_THROWS_WITH(sensor::parse_corners("0,0 100,100 100,0 0,100"), has("go round the board"));
  CHECK_THROWS_WITH(sensor::parse_corners("0,0 1,0 1,1 0,1"), has("less than 48 pixels apart"));
}

}  // namespace
}  // namespace ajeeb::test
