#include "tests/bridge/host/fault_game.hpp"
#include "tests/bridge/host/host_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::host {
namespace {

using test::game_of;
using test::HostFixture;

TEST_CASE("Through every kind of fault the board is never silently wrong", "[slow]") {
  test::Tally tally;
  for (unsigned seed = 0; seed < 25; ++seed)
    REQUIRE_NOTHROW(test::play_fault_game("reference", seed, 30, tally));
  for (const char* const fault :
       {"lost byte", "doubled byte", "corrupted byte", "reset with junk at boot", "unplugging",
        "killed bridge", "dead engine", "full disk", "asked where a piece is", "blocked host",
        "slow disk", "load", "resignation", "game found whole in games/"}) {
    INFO(fault);
    CHECK(tally[fault] > 0);
  }
}

TEST_CASE("A board that changed while the disk was full is in doubt after a kill") {
  HostFixture fixture;
  fixture.show(game_of(""));
  fixture.set_disk_full(true);
  fixture.show(game_of("e4"), {true, true});
  CHECK_THAT(fixture.told, test::has("not being saved") && test::has("No space left"));
  fixture.kill_bridge();
  fixture.set_disk_full(false);
  fixture.start_bridge();
  CHECK_THAT(fixture.host->status().message, test::has("cannot be sure"));

  fixture.ask(ArmCommand{Sync{}});
  fixture.kill_bridge();
  fixture.start_bridge();
  CHECK(fixture.host->status().message.empty());
}

TEST_CASE("Slots that a saved board has not known are out of use until they are emptied") {
  HostFixture fixture;
  fixture.host.reset();
  StateFolder(fixture.folder())
      .save({.hardware = {.real_board = robot::BoardRecord()}},
            platform::Durability::survives_kill);
  fixture.start_bridge();
  CHECK(fixture.host->status().slots == std::string(16, '?') + '/' + std::string(16, '?'));
  CHECK_THAT(fixture.ask(ArmCommand{Sync{}}), test::has("arm sync slots"));
  CHECK_THAT(fixture.host->handle(1, ArmCommand{SyncSlots()}),
             test::has("Q.............../q..............."));
}

TEST_CASE("arm resume fails on a full disk and releases nothing") {
  HostFixture fixture;
  fixture.show(game_of("e4"));
  fixture.pass_seconds(6);
  fixture.ask(ArmCommand{Stop{}});
  fixture.pass_seconds(1);
  const auto pulses = fixture.arm.outputs();
  fixture.set_disk_full(true);
  CHECK_THROWS_WITH(fixture.ask(ArmCommand{Resume{}}), test::has("No space left"));
  CHECK_THROWS_WITH(fixture.ask(ArmCommand{Sync{}}), test::has("cannot be saved"));
  fixture.pass_seconds(30);
  CHECK(fixture.arm.outputs() == pulses);
}

TEST_CASE("A stop withdraws a motion that waits for a slow disk") {
  HostFixture fixture;
  fixture.host->serve();
  fixture.pass_seconds(10);
  const auto pulses = fixture.arm.outputs();
  fixture.time_to_save = std::chrono::seconds(3);
  fixture.show(game_of("e4"));
  fixture.pass_seconds(1);
  fixture.ask(ArmCommand{Stop{}});
  fixture.pass_seconds(30);
  CHECK(fixture.arm.outputs() == pulses);
  fixture.ask(ArmCommand{Resume{}});
  fixture.pass_seconds(60);
  CHECK(fixture.arm.board().layout() == game_of("e4").position().placement());
}

TEST_CASE("A move that is played while the board is being set up is left to the arm") {
  HostFixture fixture;
  fixture.show(game_of("d4 d5 c4"), {true, true});
  fixture.change_gui();
  fixture.ask(session::NewGame{.options = {.people = "both", .replace = true}});
  fixture.host->handle(1, ArmCommand{AddMove{"e4"}});
  fixture.pass_seconds(30);
  CHECK(fixture.host->status().notices.at(0).wanted == test::start_placement);
  CHECK_THAT(fixture.ask(ArmCommand{Sync{}}), test::has("Stand clear"));
  fixture.pass_seconds(60);
  CHECK(fixture.arm.board().layout() == game_of("e4").position().placement());
}

TEST_CASE("The choice to move one's own pieces outlasts a restart") {
  HostFixture fixture;
  const bool chosen = GENERATE(false, true);
  fixture.ask(session::SetOwnPieces{true});
  fixture.ask(session::SetOwnPieces{chosen});
  fixture.host.reset();
  fixture.start_bridge();
  CHECK(fixture.host->scene()->by_hand == chosen);
}

TEST_CASE("People who move their own pieces still do so after a restart") {
  HostFixture bridge;
  const auto by_hand_after_restart = [&] {
    bridge.host.reset();
    bridge.start_bridge();
    return bridge.host->scene()->by_hand;
  };
  bridge.ask(session::NewGame{{.people = "both", .by_hand = true}});
  SECTION("a command line's choice lasts until the game is over") {
    bridge.ask(session::PlayMove{"e4"});
    CHECK(by_hand_after_restart());
    bridge.ask(session::Resign{});
    CHECK_FALSE(by_hand_after_restart());
  }
  SECTION("the page's choice lasts until it is changed") {
    bridge.ask(session::SetOwnPieces{true});
    CHECK(by_hand_after_restart());
    bridge.ask(session::SetOwnPieces{false});
    CHECK_FALSE(by_hand_after_restart());
  }
}

}  // namespace
}  // namespace ajeeb::host
