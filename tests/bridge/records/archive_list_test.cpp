#include "bridge/records/archive_list.hpp"

#include "bridge/records/archive_names.hpp"
#include "engine/chess/rng.hpp"
#include "engine/text/words.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::records {
namespace {

using test::has;

std::string game_by(const std::string& white, const std::string& tags = "") {
  return "[Event \"?\"]\n[White \"" + white + "\"]\n" + tags + "\n\n1. e4 *\n\n";
}

std::string whites_in(const test::TempFolder& folder, std::size_t count, std::size_t skip = 0) {
  std::vector<std::string> names;
  for (const GameSummary& game : list_archive(folder / "", count, skip))
    names.push_back(game.fault.empty() ? game.white : "?");
  return text::join(names, " ");
}

TEST_CASE("Every game of every file in the archive is listed with the newest first") {
  const test::TempFolder folder;
  folder.write("2020-05-01-120000.pgn", game_by("c"));
  folder.write("2020-05-01-120000_9.pgn", game_by("d"));
  folder.write("2020-05-01-120000_10.pgn", game_by("e") + game_by("f"));
  folder.write("club.PGN", game_by("h", R"([Date "2021.02.03"] [Time "18:00:00"])") +
                               game_by("a", "[Date \"1999.??.??\"]") +
                               game_by("g", R"([Date "2021.02.03"] [Time "9:30:00"])") +
                               game_by("b", "[Date \"2020.4.30\"]"));
  // These have no date, and so count from when the file was written, which is now.
  folder.write("undated.pgn", game_by("i") + game_by("j") + "[Event \"?\"] 1. e4 {never closed");
  folder.write("notes.txt", game_by("z"));
  CHECK(whites_in(folder, 99) == "? j i h g f e d c b a");
  CHECK(whites_in(folder, 3, 4) == "g f e");
  CHECK(whites_in(folder, 5, 9) == "b a");
  CHECK(whites_in(folder, 5, 11).empty());
  CHECK(list_archive(folder / "", 1, 4).at(0).index == 3);
  CHECK_THAT(list_archive(folder / "", 1).at(0).fault, has("never closed"));
}

TEST_CASE("Names keep the order of the games however the clock jumps") {
  chess::Rng rng(3);
  std::vector<std::string> files;
  for (int game = 0; game < 200; ++game) {
    const std::string now =
        archive_time(1'800'000'000 + 3000 * game - 40'000 * static_cast<int>(rng.below(5)));
    const std::string file = ArchiveName::after(files, now).stem() + ".pgn";
    const ArchiveName name = ArchiveName::parse(file).value();
    REQUIRE(now.starts_with(name.day));
    if (game > 0) REQUIRE(ArchiveName::parse(files.back()).value() < name);
    files.push_back(file);
  }
  CHECK(ArchiveName::after({"2026-10-25-025900.pgn", "zoo.pgn"}, "2026-10-25-030000").stem() ==
        "2026-10-25-030000");
  CHECK(ArchiveName::after({"2026-10-25-025900.pdn"}, "2026-10-25-020100").stem() ==
        "2026-10-25-025900_2");
}

TEST_CASE("A list says who won a game of checkers") {
  const test::TempFolder folder;
  folder.write("a.pdn", R"([White "Wendy"] [Black "Bob"] [Result "1-0"] 1. 11-15 *)");
  const GameSummary game = list_archive(folder / "", 1).at(0);
  CHECK(game.winner == "black");
  CHECK_THAT(game.text(), has("Bob (Black) - Wendy (White)  1-0, Black won"));
}

TEST_CASE("A list names no opening for a game that is running on a server") {
  if (test::existing("/usr/share/pgn-extract/eco.pgn").empty()) return;
  const test::TempFolder folder;
  const auto opening = [&](const std::string& result) {
    folder.write("a.pgn", "[Mode \"ICS\"] 1. e4 c5 " + result);
    return list_archive(folder / "", 1).at(0).opening;
  };
  CHECK(opening("*").empty());
  CHECK_THAT(opening("0-1"), has("Sicilian"));
}

}  // namespace
}  // namespace ajeeb::records
