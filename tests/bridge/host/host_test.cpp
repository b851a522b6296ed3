#include "tests/bridge/host/fault_game.hpp"
#include "tests/bridge/host/host_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::host {
namespace {

using test::game_of;
using test::HostFixture;

TEST_CASE("Through every kind of fault the board is never silently wrong") {
  test::Tally tally;
  for (unsigned seed = 0; seed < 25; ++seed)
    REQUIRE_NOTHROW(test::play_fault_game(seed, 30, tally));
  for (const char* const fault :
       {"lost byte", "doubled byte", "corrupted byte", "reset with junk at boot", "unplugging",
        "killed bridge", "dead engine", "full disk", "asked where a piece is", "blocked host",
        "slow disk", "load", "resignation", "game found whole in games/"}) {
    INFO(fault);
    CHECK(tally[fault] > 0);
  }
}

TEST_CASE("A board that changed while the disk was full is in doubt after a kill") {
  HostFixture home;
  home.show(game_of(""));
  home.set_disk_full(true);
  home.show(game_of("e4"), {true, true});
  CHECK_THAT(home.told, test::has("not being saved") && test::has("No space left"));
  home.kill_bridge();
  home.set_disk_full(false);
  home.start_bridge();
  CHECK_THAT(home.host->status().message, test::has("cannot be sure"));

  home.ask(ArmCommand{Sync{}});
  home.kill_bridge();
  home.start_bridge();
  CHECK(home.host->status().message.empty());
}

TEST_CASE("Slots that a saved board has not known are out of use until they are emptied") {
  HostFixture home;
  home.host.reset();
  StateFolder(home.folder())
      .save({.real_board = robot::BoardRecord()}, platform::Durability::survives_kill);
  home.start_bridge();
  CHECK(home.host->status().slots == std::string(16, '?') + '/' + std::string(16, '?'));
  CHECK_THAT(home.ask(ArmCommand{Sync{}}), test::has("arm sync slots"));
  CHECK_THAT(home.host->handle(1, ArmCommand{SyncSlots()}),
             test::has("Q.............../q..............."));
}

TEST_CASE("arm resume fails on a full disk and releases nothing") {
  HostFixture home;
  home.show(game_of("e4"));
  home.pass_seconds(6);
  home.ask(ArmCommand{Stop{}});
  home.pass_seconds(1);
  const auto pulses = std::to_array(home.arm.pulses().of);
  home.set_disk_full(true);
  CHECK_THROWS_WITH(home.ask(ArmCommand{Resume{}}), test::has("No space left"));
  CHECK_THROWS_WITH(home.ask(ArmCommand{Sync{}}), test::has("cannot be saved"));
  home.pass_seconds(30);
  CHECK(std::to_array(home.arm.pulses().of) == pulses);
}

TEST_CASE("A stop withdraws a motion that waits for a slow disk") {
  HostFixture home;
  home.host->serve();
  home.pass_seconds(10);
  const auto pulses = std::to_array(home.arm.pulses().of);
  home.time_to_save = std::chrono::seconds(3);
  home.show(game_of("e4"));
  home.pass_seconds(1);
  home.ask(ArmCommand{Stop{}});
  home.pass_seconds(30);
  CHECK(std::to_array(home.arm.pulses().of) == pulses);
  home.ask(ArmCommand{Resume{}});
  home.pass_seconds(60);
  CHECK(home.arm.board().layout() == game_of("e4").position().placement());
}

TEST_CASE("A move that is played while the board is being set up is left to the arm") {
  HostFixture home;
  home.show(game_of("d4 d5 c4"), {true, true});
  home.change_gui();
  home.ask(session::NewGame{.options = {.people = "both", .replace = true}});
  home.host->handle(1, ArmCommand{AddMove{"e4"}});
  home.pass_seconds(30);
  CHECK(home.host->status().notices.at(0).wanted == test::start_placement);
  CHECK_THAT(home.ask(ArmCommand{Sync{}}), test::has("Stand clear"));
  home.pass_seconds(60);
  CHECK(home.arm.board().layout() == game_of("e4").position().placement());
}

TEST_CASE("The choice to move one's own pieces outlasts a restart") {
  HostFixture home;
  const bool chosen = GENERATE(false, true);
  home.ask(session::SetOwnPieces{true});
  home.ask(session::SetOwnPieces{chosen});
  home.host.reset();
  home.start_bridge();
  CHECK(home.host->scene()->by_hand == chosen);
}

}  // namespace
}  // namespace ajeeb::host
