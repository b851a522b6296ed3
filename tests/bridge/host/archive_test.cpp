#include "bridge/records/archive_list.hpp"
#include "tests/bridge/host/host_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::host {
namespace {

using test::game_of;
using test::HostFixture;
using Games = std::multiset<std::string>;

TEST_CASE("Every game is kept as PGN in a file of its own") {
  HostFixture fixture;
  for (const char* const moves : {"", "e4", "", "f3 e5", "f3 e6 g4"}) fixture.show(game_of(moves));
  fixture.kill_bridge();
  fixture.start_bridge();
  for (const char* const moves : {"f3 e6 g4 Qh4", "f3 e6 g4 d5", "d4 d5 c4"})
    fixture.show(game_of(moves));
  CHECK(fixture.kept_games() == Games{"e4 *", "f3 e6 g4 Qh4# 0-1", "f3 e6 g4 d5 *", "d4 d5 c4 *"});
}

TEST_CASE("A game that a GUI restates from later positions is kept whole") {
  HostFixture fixture;
  const auto restate = [&](const char* so_far, const char* moves) {
    fixture.show(game_of(moves, to_fen(game_of(so_far).position())));
  };
  restate("", "e4");
  restate("e4 e5", "Nf3");
  restate("e4 e5 Nf3 Nc6", "Bb5");
  CHECK(fixture.kept_games() == Games{"e4 e5 Nf3 Nc6 Bb5 *"});
  fixture.kill_bridge();
  fixture.start_bridge();
  restate("e4 e5 Nf3 Nc6", "Bb5 a6");
  CHECK(fixture.kept_games() == Games{"e4 e5 Nf3 Nc6 Bb5 *", "Bb5 a6 *"});
}

TEST_CASE("A game that looks like a takeback of another does not take its file") {
  HostFixture fixture;
  const bool first_from_gui = GENERATE(false, true);
  first_from_gui ? fixture.show(game_of("e4 e5 Nf3")) : fixture.load(game_of("e4 e5 Nf3"));
  std::string second = "e4 c5 c3 d5";
  SECTION("loaded") {
    fixture.change_gui();
    fixture.load(game_of(second));
  }
  SECTION("from a GUI that does not say that it is new") { fixture.show(game_of(second)); }
  SECTION("from a GUI that does") { fixture.show(game_of(second = "e4 c5"), {}, true); }
  SECTION("from another GUI") {
    fixture.change_gui();
    fixture.show(game_of(second = "e4 c5"));
  }
  CHECK(fixture.kept_games() == Games{"e4 e5 Nf3 *", second + " *"});
}

TEST_CASE("A takeback rewrites its own game unless that was resigned") {
  HostFixture fixture;
  fixture.load(game_of("e4 e5 Nf3"));
  fixture.ask(session::Undo{});
  CHECK(fixture.kept_games() == Games{"e4 e5 *"});
  fixture.ask(session::Resign{});
  fixture.ask(session::Undo{});
  fixture.ask(session::Undo{});
  CHECK(fixture.kept_games() == Games{"e4 e5 0-1", "e4 *"});
}

TEST_CASE("A file that is ahead of the saved state is left as it is") {
  HostFixture fixture;
  fixture.load(game_of("e4 e5"));
  fixture.set_disk_full(true);
  fixture.ask(session::Resign{});
  fixture.kill_bridge();
  fixture.set_disk_full(false);
  std::filesystem::remove(fixture.folder() / "outdated");  // As with no real arm.
  fixture.start_bridge();
  fixture.ask(session::PlayMove{"Nf3"});
  CHECK(fixture.kept_games() == Games{"e4 e5 0-1", "e4 e5 Nf3 *"});
}

TEST_CASE("A game is listed as the newest even after the clock was set back") {
  HostFixture fixture;
  const std::filesystem::path folder = fixture.folder() / "games";
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "2999-01-01-120000.pgn") << "[Date \"2999.01.01\"] 1. c4 *";
  fixture.load(game_of("e4 e5"));
  fixture.load(game_of("d4 d5 c4"));
  const std::vector<records::GameSummary> games = records::list_archive(folder, 9);
  REQUIRE(games.size() == 3);
  CHECK((games[0].plies == 3 && games[1].plies == 2 && games[2].plies == 1));
  CHECK((games[0].date > "2020" && games[0].date < "2999"));
}

}  // namespace
}  // namespace ajeeb::host
