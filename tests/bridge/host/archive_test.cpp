#include "tests/bridge/host/host_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::host {
namespace {

using test::game_of;
using test::HostFixture;
using Games = std::multiset<std::string>;

TEST_CASE("Every game is kept as PGN in a file of its own") {
  HostFixture home;
  for (const char* const moves : {"", "e4", "", "f3 e5", "f3 e6 g4"}) home.show(game_of(moves));
  home.kill_bridge();
  home.start_bridge();
  for (const char* const moves : {"f3 e6 g4 Qh4", "f3 e6 g4 d5", "d4 d5 c4"})
    home.show(game_of(moves));
  CHECK(home.kept_games() == Games{"e4 *", "f3 e6 g4 Qh4# 0-1", "f3 e6 g4 d5 *", "d4 d5 c4 *"});
}

TEST_CASE("A game that a GUI restates from later positions is kept whole") {
  HostFixture home;
  const auto restate = [&](const char* so_far, const char* moves) {
    home.show(game_of(moves, to_fen(game_of(so_far).position())));
  };
  restate("", "e4");
  restate("e4 e5", "Nf3");
  restate("e4 e5 Nf3 Nc6", "Bb5");
  CHECK(home.kept_games() == Games{"e4 e5 Nf3 Nc6 Bb5 *"});
  home.kill_bridge();
  home.start_bridge();
  restate("e4 e5 Nf3 Nc6", "Bb5 a6");
  CHECK(home.kept_games() == Games{"e4 e5 Nf3 Nc6 Bb5 *", "Bb5 a6 *"});
}

TEST_CASE("A game that looks like a takeback of another does not take its file") {
  HostFixture home;
  const bool first_from_gui = GENERATE(false, true);
  first_from_gui ? home.show(game_of("e4 e5 Nf3")) : home.load(game_of("e4 e5 Nf3"));
  std::string second = "e4 c5 c3 d5";
  SECTION("loaded") {
    home.change_gui();
    home.load(game_of(second));
  }
  SECTION("from a GUI that does not say that it is new") { home.show(game_of(second)); }
  SECTION("from a GUI that does") { home.show(game_of(second = "e4 c5"), {}, true); }
  SECTION("from another GUI") {
    home.change_gui();
    home.show(game_of(second = "e4 c5"));
  }
  CHECK(home.kept_games() == Games{"e4 e5 Nf3 *", second + " *"});
}

TEST_CASE("A takeback rewrites its own game unless that was resigned") {
  HostFixture home;
  home.load(game_of("e4 e5 Nf3"));
  home.ask(session::Undo{});
  CHECK(home.kept_games() == Games{"e4 e5 *"});
  home.ask(session::Resign{});
  home.ask(session::Undo{});
  home.ask(session::Undo{});
  CHECK(home.kept_games() == Games{"e4 e5 0-1", "e4 *"});
}

TEST_CASE("A file that is ahead of the saved state is left as it is") {
  HostFixture home;
  home.load(game_of("e4 e5"));
  home.set_disk_full(true);
  home.ask(session::Resign{});
  home.kill_bridge();
  home.set_disk_full(false);
  std::filesystem::remove(home.folder() / "outdated");  // As with no real arm.
  home.start_bridge();
  home.ask(session::PlayMove{"Nf3"});
  CHECK(home.kept_games() == Games{"e4 e5 0-1", "e4 e5 Nf3 *"});
}

}  // namespace
}  // namespace ajeeb::host
