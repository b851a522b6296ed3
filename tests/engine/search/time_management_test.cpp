#include "engine/search/time_management.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::search {
namespace {

using namespace std::chrono_literals;

TEST_CASE("The increment is never spent before it comes") {
  CHECK(plan_time({.clock = GameClock{50ms, 2000ms, {}}, .overhead = 30ms}).hard < 20ms);
}

TEST_CASE("The last move before the control leaves the overhead") {
  CHECK(plan_time({.clock = GameClock{300ms, 0ms, 1}, .overhead = 100ms}).hard < 200ms);
  CHECK(plan_time({.clock = GameClock{300ms, 0ms, 1}, .overhead = 5000ms}).hard == 0ms);
}

TEST_CASE("An empty clock means no time rather than no limit") {
  CHECK(plan_time({.clock = GameClock{0ms, 1000ms, {}}}).hard == 0ms);
  CHECK(plan_time({.move_time = 0ms}).hard == 0ms);
}

TEST_CASE("No budget exceeds the clock") {
  test::Rng rng(8);
  const auto up_to = [&](std::size_t limit) { return Milliseconds(rng.below(limit)); };
  for (int round = 0; round < 5000; ++round) {
    Limits limits{.clock = GameClock{up_to(round % 2 == 0 ? 500 : 7'200'000), up_to(30'000), {}},
                  .overhead = up_to(300)};
    if (rng.one_in(2)) limits.clock->moves_to_go = static_cast<int>(1 + rng.below(60));
    const TimeBudget budget = plan_time(limits);
    REQUIRE(budget.soft <= budget.hard);
    REQUIRE(budget.hard <= std::max(limits.clock->remaining - limits.overhead, 0ms));
  }
}

TEST_CASE("A settled best move gets less time than one in doubt") {
  CHECK(percent_of_soft_limit({.stable_iterations = 9, .percent_on_best = 95}) < 75);
  CHECK(percent_of_soft_limit({.stable_iterations = 0, .percent_on_best = 30}) > 150);
  CHECK(percent_of_soft_limit({.score_lost = 100}) > percent_of_soft_limit({}));
}

}  // namespace
}  // namespace ajeeb::search
