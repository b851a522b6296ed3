#include "bridge/lichess/terms.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::lichess {
namespace {

using session::TimeControl;
using test::has;

// Lichess counts the initial seconds plus 40 increments: blitz from 180, and rapid from 480.
TEST_CASE("A Lichess seek must be rapid and a challenge must be blitz") {
  const auto request = [](FindGame::Way way, const char* clock) {
    check({.way = way, .name = "Mary", .clock = TimeControl::parse(clock)});
  };
  CHECK_NOTHROW(request(FindGame::Way::seek, "8+0"));
  CHECK_NOTHROW(request(FindGame::Way::seek, "6+3"));
  CHECK_THROWS_WITH(request(FindGame::Way::seek, "7+1"), has("rapid or slower"));
  CHECK_NOTHROW(request(FindGame::Way::challenge, "1+3"));
  CHECK_THROWS_WITH(request(FindGame::Way::challenge, "2+1"), has("blitz or slower"));
  CHECK_THROWS_WITH(request(FindGame::Way::challenge, "3.5+0"), has("whole minutes"));
}

TEST_CASE("Only a plain name goes into a Lichess URL") {
  CHECK(is_plain_name("Mary_B-2"));
  for (const char* const name : {"", "../account", "a b", "a?b", "a%2f"})
    CHECK_FALSE(is_plain_name(name));
}

TEST_CASE("A Lichess game is refused if the arm would miss the first move or use up the clock") {
  const TimeControl rapid = TimeControl::parse("10+5");
  // A rapid seek allows 30 seconds for the first move, of which the person is given 10.
  CHECK_FALSE(judge_arm({rapid, true}, 20).refused);
  CHECK(judge_arm({rapid, true}, 21).refused);
  CHECK_FALSE(judge_arm({rapid, false}, 21).refused);
  // With captures, 16 seconds a piece make 20 a move, and ten such moves exceed 3 minutes.
  CHECK(judge_arm({TimeControl::parse("3+0")}, 16).refused);
  CHECK(judge_arm({TimeControl::parse("3+0")}, 0).text.empty());
  CHECK(judge_arm({TimeControl::parse("45+45")}, 16).text.empty());
}

}  // namespace
}  // namespace ajeeb::lichess
