#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

/// `limit` is an option of ulimit: -v for all addresses, or -d for data and threads' stacks.
Words engine_within(int megabytes, const std::string& limit = "-v") {
  const std::string limits =
      "ulimit -s 8192; ulimit " + limit + ' ' + std::to_string(megabytes * 1024);
  return Words{"/bin/sh", "-c", limits + R"(; exec "$0" "$@")"} + engine;
}

TEST_CASE("Threads beyond a memory limit are done without") {
  const std::string limit = GENERATE("-v", "-d");
  const std::string player = GENERATE("Evaluator value standard", "Evaluator value rollout",
                                      "Evaluator value hidden-value", "UCI_Variant value checkers");
  const Outcome outcome =
      run(engine_within(200, limit),
          "setoption name " + player +
              "\nsetoption name Threads value 256\ngo nodes 20000\ngo nodes 20000\n");
  INFO(limit << player << outcome.errors);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, has(" of 256 threads") && has("memory") && !has("ran out"));
  CHECK_THAT(last_line(outcome.output), has("bestmove") && !has("0000"));
}

TEST_CASE("Whatever Hash is asked for under a memory limit the engine finds its mate") {
  int refused = 0;
  for (int megabytes = 50; megabytes <= 100; ++megabytes) {
    const Outcome outcome =
        run(engine_within(100), "setoption name Threads value 4\nsetoption name Hash value " +
                                    std::to_string(megabytes) +
                                    "\nposition fen 6k1/5ppp/8/8/8/8/8/3R2K1 w\ngo depth 5\n");
    INFO(megabytes << outcome.errors);
    REQUIRE(outcome.status == 0);
    REQUIRE_THAT(outcome.output, has("score mate 1") && has("bestmove d1d8"));
    refused +=
        has("Hash is unchanged: there is not that much memory").match(outcome.output) ? 1 : 0;
  }
  CHECK((refused > 0 && refused < 51));
}

TEST_CASE("Hash can change between two sizes that would not fit together") {
  CHECK_THAT(run(engine_within(400),
                 "setoption name Hash value 220\nsetoption name Hash value 230\n"
                 "setoption name Hash value 220\ngo depth 1\n")
                 .output,
             has("bestmove") && !has("unchanged"));
}

TEST_CASE("Perft names a memory limit") {
  const Outcome threads = run(engine_within(100) + Words{"perft", "4", "--threads", "256"});
  CHECK(word_after(threads.output, "searched:") == "197281");
  CHECK_THAT(threads.errors, has("of 256 threads"));
  const Outcome hash = run(engine_within(100) + Words{"perft", "4", "--hash", "200"});
  CHECK(hash.status == 1);
  CHECK_THAT(hash.errors, has("not enough memory for --hash 200"));
}

}  // namespace
}  // namespace ajeeb::test
