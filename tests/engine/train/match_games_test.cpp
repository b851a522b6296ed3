#include "engine/train/data/match_games.hpp"

#include "engine/train/data/dataset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::train {
namespace {

using test::has;

MatchGames read_text(const std::string& pgn) {
  const test::TempFolder files;
  return MatchGames::read(files.write("games.pgn", pgn));
}

TEST_CASE("A match's scores are read as fastchess and OpenBench write them") {
  const std::string moves = GENERATE(
      "1. f3 {book} e5 {+0.98/12 0.027s, n=41179} 2. g4 {-M2/9 0.039s}\n"
      "Qh4# {+M1/9 0.001s, Black mates} 0-1",
      "f3 {book} e5 {+0.98} g4 {-M2} Qh4# {+M1} 0-1",
      "f3 e5 {+0.98 12/15 27 41179} g4 {-M2 9/3 39 90} Qh4# {+M1 9/2 1 30} 0-1");
  const ScoredGame game = read_text(moves).games.at(0);
  CHECK(game.moves == test::game_of("f3 e5 g4 Qh4").moves());
  CHECK(game.scores == std::vector{-98, -eval::max_evaluation, -eval::max_evaluation});
  CHECK(game.half_points == 0);
}

TEST_CASE("Games whose play does not explain their result are left out of a match") {
  const std::string moves = "\n\n1. e4 {+0.30} e5 {-0.20} ";
  const MatchGames match = read_text(
      "[Termination \"adjudication\"]" + moves + "1/2-1/2\n\n[Termination \"time forfeit\"]" +
      moves + "1-0\n\n[Round \"3\"]" + moves + "*\n\n[Round \"4\"]" + moves + "Nf3 {unknown} 1-0");
  CHECK(match.games.size() == 1);
  CHECK(match.left_out == 3);
  CHECK_THROWS_WITH(read_text("1. e4 e5 1-0"), has("no finished game with a score"));
  CHECK_THROWS_WITH(read_text("\n1. e5 {+0.30} 1-0"), has("games.pgn, line 2"));
}

TEST_CASE("A match becomes shards of a thousand games") {
  const std::string game = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 1\"]\n\nKe7 {-9.50} 1-0\n\n";
  const test::TempFolder files;
  read_text(text::join(std::vector(1001, game), "")).write_shards(files / "data", "match");
  CHECK(read_shard(files / "data/match-1.samples").size() == 1000);
  const std::vector<Sample> last = read_shard(files / "data/match-2.samples");
  REQUIRE(last.size() == 1);
  CHECK(last[0].score == 950);
  CHECK(last[0].half_points == 2);

  CHECK_THROWS_WITH(read_text(game).write_shards(files / "data", "match"),
                    test::has("match-1.samples holds other games"));
  CHECK(read_shard(files / "data/match-1.samples").size() == 1000);
  CHECK_NOTHROW(
      read_text(text::join(std::vector(1000, game), "")).write_shards(files / "data", "match"));
}

}  // namespace
}  // namespace ajeeb::train
