#include "bridge/table/pgn.hpp"
#include "tests/bridge/host/household.hpp"
#include "tests/bridge/host/ordeal.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::host {
namespace {

using test::game_of;
using test::Household;

TEST_CASE("Through every kind of fault the board is never silently wrong") {
  test::Tally tally;
  for (unsigned seed = 0; seed < 25; ++seed) REQUIRE_NOTHROW(test::play_ordeal(seed, 30, tally));
  for (const char* const fault :
       {"lost byte", "doubled byte", "corrupted byte", "reset with junk at boot", "unplugging",
        "killed bridge", "dead engine", "full disk", "asked where a piece is"}) {
    INFO(fault);
    CHECK(tally[fault] > 0);
  }
}

TEST_CASE("A board that changed while the disk was full is in doubt after a kill") {
  Household home;
  home.show(game_of(""));
  home.set_disk_full(true);
  home.show(game_of("e4"), {true, true});
  CHECK_THAT(home.told, test::has("not being saved") && test::has("No space left"));
  home.kill_bridge();
  home.set_disk_full(false);
  home.start_bridge();
  CHECK_THAT(home.host->status().message, test::has("cannot be sure"));

  home.ask(Verb::sync);
  home.kill_bridge();
  home.start_bridge();
  CHECK(home.host->status().message.empty());
}

TEST_CASE("Slots that a saved board has not known are out of use until they are emptied") {
  Household home;
  home.host.reset();
  StateFolder(home.folder())
      .save({.real_board = arm::BoardRecord()}, platform::Durability::survives_kill);
  home.start_bridge();
  CHECK(home.host->status().slots == std::string(16, '?') + '/' + std::string(16, '?'));
  CHECK_THAT(home.ask(Verb::sync), test::has("arm sync slots"));
  CHECK_THAT(home.host->handle(1, {Verb::sync, "slots"}),
             test::has("Q.............../q..............."));
}

/// The moves of each kept game, in no order.
std::multiset<std::string> kept_games(const Household& home) {
  std::multiset<std::string> games;
  for (const auto& file : std::filesystem::directory_iterator(home.folder() / "games")) {
    const std::string pgn = test::contents_of(file.path());
    std::vector<std::string> moves;
    const table::PgnGame game = table::PgnReader(pgn).next().value();
    for (const auto& move : game.main_line.moves()) moves.push_back(move.text);
    games.insert(text::join(moves, " "));
  }
  return games;
}

TEST_CASE("Every game is kept as PGN in a file of its own") {
  Household home;
  for (const char* const moves : {"", "e4", "", "f3 e5", "f3 e6 g4"}) home.show(game_of(moves));
  home.kill_bridge();
  home.start_bridge();
  for (const char* const moves : {"f3 e6 g4 Qh4", "f3 e6 g4 d5", "d4 d5 c4"})
    home.show(game_of(moves));
  CHECK(kept_games(home) ==
        std::multiset<std::string>{"e4", "f3 e6 g4 Qh4#", "f3 e6 g4 d5", "d4 d5 c4"});
}

TEST_CASE("A game that a GUI restates from later positions is kept whole") {
  Household home;
  const auto restate = [&](const char* so_far, const char* moves) {
    home.show(game_of(moves, to_fen(game_of(so_far).position())));
  };
  restate("", "e4");
  restate("e4 e5", "Nf3");
  restate("e4 e5 Nf3 Nc6", "Bb5");
  CHECK(kept_games(home) == std::multiset<std::string>{"e4 e5 Nf3 Nc6 Bb5"});
  home.kill_bridge();
  home.start_bridge();
  restate("e4 e5 Nf3 Nc6", "Bb5 a6");
  CHECK(kept_games(home) == std::multiset<std::string>{"e4 e5 Nf3 Nc6 Bb5", "Bb5 a6"});
}

}  // namespace
}  // namespace ajeeb::host
