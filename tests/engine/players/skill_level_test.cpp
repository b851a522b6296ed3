#include "engine/players/skill_level.hpp"

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search {
namespace {

/// In 400 tries between the best move and one that is `loss` worse.
int mistakes(int elo, Score loss, int variety = 100) {
  int count = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    std::vector<Line> lines = {{0, {}}, {-loss, {}}};
    SkillLevel(elo, variety).choose(lines, seed);
    count += lines.front().score < 0 ? 1 : 0;
  }
  return count;
}

TEST_CASE("A mistake is rarer the larger it is and the higher the level") {
  CHECK(std::abs(mistakes(1200, 1) - 200) < 40);
  CHECK(mistakes(400, 100) > mistakes(400, 300));
  CHECK(mistakes(400, 300) > mistakes(400, 900));
  CHECK(mistakes(400, 100) > mistakes(1200, 100));
  CHECK(mistakes(1200, 100) > mistakes(2000, 100));
  CHECK(mistakes(1200, 900) == 0);
}

TEST_CASE("With no variety a level plays its best line") {
  CHECK(mistakes(400, 1, 0) == 0);
  CHECK(mistakes(400, 1, 1) > 100);
}

TEST_CASE("A weak level reports the move that it plays and takes a mate") {
  test::Query query{.evaluator = "classical",
                    .options = {.limits_strength = true, .elo = SkillLevel::least_elo}};
  std::vector<Line> reported;
  query.listener.on_lines = [&](const Progress&, const std::vector<Line>& lines) {
    reported = lines;
  };
  std::set<std::string> first_moves;
  for (query.options.seed = 1; query.options.seed <= 20; ++query.options.seed) {
    const std::string move = test::first_move(query.on(chess::Game()).front());
    REQUIRE(reported.size() == 1);
    REQUIRE(test::first_move(reported.front()) == move);
    first_moves.insert(move);
    REQUIRE(test::first_move(query.on(test::game_of("f3 e5 g4")).front()) == "d8h4");
  }
  CHECK(first_moves.size() > 5);
}

}  // namespace
}  // namespace ajeeb::search
