// Faults, with the built bridge and the real firmware image under simavr.

#include <cmath>
#include <filesystem>
#include <map>

#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

void await_lift(FirmwareFixture& arm) {
  REQUIRE(eventually([&] { return arm.seen().holds_a_piece(); }));
}

void put_back_and_resume(FirmwareFixture& arm, char piece, const std::string& from,
                         const std::string& to) {
  REQUIRE(arm.fixture.comes_to("arm", "halted"));
  CHECK_THAT(arm.fixture.status("message"), has("from " + from + " to " + to) && has("in doubt"));
  const int pulses = arm.seen().pulses();
  arm.uno.let_run(1);
  {
    const auto paused = arm.uno.pause();
    CHECK(arm.reader.pulses() == pulses);
    arm.reader.put_back(piece, from, to);
  }
  run(arm.fixture.bridge({"arm", "resume"}));
}

TEST_CASE(
    "A game on the firmware outlasts noise and a reset and replugging and a dead engine and a full "
    "disk") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  {
    const auto paused = arm.uno.pause();
    arm.uno.noise = [rng = Rng(3)](char byte) mutable {
      const std::size_t fate = rng.below(600);
      if (fate == 0) byte = static_cast<char>(byte | 0x80);
      return std::string(fate < 3 ? (fate + 1) % 3 : 1, byte);  // Corrupted, doubled, or lost.
    };
  }
  const std::string by_id = arm.options[1] = arm.fixture.files / "usb-Arduino";
  std::filesystem::create_symlink(arm.uno.port(), by_id);
  const auto daemon = arm.fixture.serve(
      arm.options + Words{"--engine", arm.fixture.files.write_script(
                                          "frail", "read a; read b; echo bestmove e7e5; read c")});

  Program gui(arm.fixture.bridge());
  gui.send("position startpos moves e2e4;go depth 1");
  gui.await("bestmove");
  gui.send("isready");
  gui.await("info string the engine");
  await_lift(arm);
  arm.uno.replug();
  std::filesystem::remove(by_id);
  std::filesystem::create_symlink(arm.uno.port(), by_id);
  arm.check_ends_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");

  std::filesystem::create_symlink("/dev/full", arm.fixture.files / "state/state.json.new");
  run(arm.fixture.bridge({"arm", "move", "Nf3"}));
  REQUIRE(arm.fixture.comes_to("arm", "halted"));
  CHECK_THAT(arm.fixture.status("message"), has("No space left"));
  std::filesystem::remove(arm.fixture.files / "state/state.json.new");
  run(arm.fixture.bridge({"arm", "resume"}));

  await_lift(arm);
  arm.uno.reset();
  put_back_and_resume(arm, 'N', "g1", "f3");
  arm.check_ends_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R");
}

TEST_CASE(
    "With an Uno that resets when opened the person is asked only about a transfer in flight") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  arm.uno.reset_when_opened();
  CHECK(run(arm.fixture.bridge(Words{"arm", "move", "e4"} + arm.options)).status == 0);

  auto daemon = arm.fixture.serve(arm.options);
  REQUIRE(arm.fixture.comes_to("arm", "idle"));
  run(arm.fixture.bridge({"arm", "move", "e5"}));
  await_lift(arm);
  daemon.reset();
  REQUIRE(eventually([&] { return !arm.seen().holds_a_piece(); }));
  daemon = arm.fixture.serve(arm.options);
  put_back_and_resume(arm, 'p', "e7", "e5");
  arm.check_ends_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("arm stop freezes the pulses within 50 simulated milliseconds until arm resume") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  std::map<int, long> widths;
  double changed_at = 0;
  double stopped_at = 0;
  double now = 0;
  std::optional<VirtualUno> uno;
  uno.emplace(AJEEB_FIRMWARE, [&](int pin, double width) {
    now = uno->seconds();
    // The firmware sets whole microseconds, and each edge is up to 7 cycles late.
    if (std::exchange(widths[pin], std::lround(width)) != std::lround(width)) changed_at = now;
  });
  const auto seen = [&](const double& figure) {
    const auto paused = uno->pause();
    return figure;
  };
  {
    const auto paused = uno->pause();
    uno->noise = [&](char byte) {
      if (byte == '!' && stopped_at == 0) stopped_at = uno->seconds();
      return std::string(1, byte);
    };
  }
  const BridgeFixture fixture;
  const auto daemon =
      fixture.serve({"--port", uno->port(), "--calibration",
                     fixture.files.write("arm.json", even_table()), "--arm-speed", "4"});
  REQUIRE(fixture.comes_to("arm", "idle"));
  run(fixture.bridge(
      {"arm", "test", "a1"}));  // Reach now gains 20 microseconds a second, for 24 seconds.
  REQUIRE(eventually([&] {
    const auto paused = uno->pause();
    return widths[10] > 1440;
  }));

  run(fixture.bridge({"arm", "stop"}));
  run(fixture.bridge({"arm", "move", "e4"}));
  uno->let_run(2);
  CHECK(seen(changed_at) - seen(stopped_at) <= 0.05);
  CHECK(seen(changed_at) - seen(stopped_at) > -0.2);
  CHECK(seen(now) - seen(stopped_at) > 1.9);

  run(fixture.bridge({"arm", "resume"}));
  CHECK(eventually([&] { return seen(changed_at) - seen(stopped_at) > 2; }));
}

}  // namespace
}  // namespace ajeeb::test
