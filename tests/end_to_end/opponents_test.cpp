#include <set>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

/// Each opponent, on the engine and then through the bridge.
struct Opponent {
  Opponent() { program.send("setoption name Seed value 7;setoption name Evaluator value " + name); }

  std::string reply(const std::string& lines, const std::string& start = "bestmove") {
    program.send(lines);
    return program.read_through(start);
  }

  std::string name = GENERATE("standard", "material", "king-defense", "hidden-value", "rollout",
                              "random", "classical");
  BridgeFixture fixture;
  Program program{GENERATE(false, true) ? fixture.bridge() : engine};
};

TEST_CASE_METHOD(Opponent, "Every opponent fills MultiPV and repeats itself with a seed") {
  INFO(name);
  const std::string search =
      "ucinewgame;setoption name MultiPV value 3;position startpos moves e2e4 d7d5;go " +
      std::string(GENERATE("depth 3", "nodes 5000"));
  const std::string output = reply(search);
  std::set<std::string> moves;
  for (const char* const rank : {" multipv 1 ", " multipv 2 ", " multipv 3 "}) {
    const std::string line = output.substr(output.rfind(rank));
    moves.insert(word_after(line.substr(0, line.find('\n') + 1), " pv "));
  }
  CHECK(moves.size() == 3);
  CHECK(last_line(reply(search)) == last_line(output));
}

TEST_CASE_METHOD(Opponent, "Every opponent obeys the clock and stop and explains itself") {
  INFO(name);
  CHECK_THAT(reply("eval", "Evaluation:"), has(": ") && has("\nEvaluation: "));
  program.send("setoption name Cautiousness value 100000000");
  for (const char* const go : {"go wtime 100 btime 100", "go movetime 0", "go infinite;stop"})
    CHECK_NOTHROW(game_of(word_after(reply(go), "bestmove")));
}

TEST_CASE("eval explains a score term by term") {
  CHECK(run(engine,
            "setoption name Evaluator value king-defense\nposition fen 6k1/8/8/8/8/8/5PPP/5RK1 w - "
            "- 0 21\neval\n")
            .output ==
        "  material: 800\n  white guards (S = 7): 98\n  black guards (S = 0): 0\nEvaluation: 898 "
        "cp\n");
}

TEST_CASE("king-defense does not use hashed scores from another move number") {
  const auto score_after = [](const std::string& earlier) {
    return word_after(
        run(engine, "setoption name Evaluator value king-defense\n" + earlier +
                        "position fen 6k1/5p2/8/8/8/8/5PPP/5RK1 w - - 0 40\ngo depth 4\n")
            .output,
        " cp ");
  };
  CHECK(score_after("position fen 6k1/5p2/8/8/8/8/5PPP/5RK1 w - - 0 2\ngo depth 8\n") ==
        score_after(""));
}

TEST_CASE("A bare go runs all of rollout's playouts even at the end of input") {
  const BridgeFixture fixture;
  const std::string input =
      "setoption name Evaluator value rollout\nsetoption name MovesAhead value 1\nsetoption name "
      "Cautiousness value 20000\ngo\n";
  CHECK_THAT(run(GENERATE(false, true) ? fixture.bridge() : engine, input).output,
             has(" nodes 1200000 "));
}

TEST_CASE("A bad value of an opponent's option is named") {
  for (const std::string change :
       {"KingDefenseStep value 1001", "DefenseToAttackRatio value nan",
        "DefenseToAttackRatio value 7,5", "Cautiousness value 0", "FailedCapture value bounces"}) {
    CHECK_THAT(run(engine, "setoption name " + change + "\n").output,
               has("unchanged") && has(word_after(change, "value")));
  }
}

TEST_CASE("Alpha-beta makes a hundredth of minimax's calls at depth 5") {
  const std::string output = run(engine + Words{"pruning", "5"}).output;
  const std::string first = output.substr(0, output.find('\n') + 1);
  // 1 + 20 + 400 + 8902 + 197281 + 4865609
  CHECK(first.starts_with("minimax: 5072213 calls, score "));
  CHECK(word_after(output, "score") == word_after(first, "score"));
  CHECK(std::stoi(word_after(output, "alpha-beta:")) <= 5072213 / 100);
}

TEST_CASE("A bad position of hidden-value chess gets its cause and no move") {
  const BridgeFixture fixture;
  const Words command = GENERATE(false, true) ? fixture.bridge() : engine;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a7=12", "'a7=12'"},
      {"a7=3", "no value for"},
      {black_values + " moves d2d4 e7e5 d4e5? a7a6", "no deal explains"},
      {black_values + " moves e2e4", "may not see them"}};
  for (const auto& [values, cause] : cases) {
    const std::string output =
        run(command, "setoption name UCI_Variant value hidden\nposition startpos values " + values +
                         "\ngo depth 1\n")
            .output;
    CHECK_THAT(output, has(cause));
    CHECK(last_line(output) == "bestmove 0000");
  }
}

TEST_CASE("A refused capture is not chosen again by any opponent") {
  const std::string name = GENERATE("standard", "material", "king-defense", "rollout", "random");
  const std::string output =
      run(engine,
          "setoption name Evaluator value " + name +
              "\nsetoption name UCI_Variant value hidden\nsetoption name FailedCapture value "
              "refused\n"
              "position fen 6k1/6B1/8/8/8/8/6PP/r6K w values g8=10 a1=8 moves g7a1?\ngo depth 2\n")
          .output;
  CHECK_THAT(output, has("score mate 0") && has("bestmove 0000"));
}

TEST_CASE("eval and perft heed falls and refusals") {
  const std::string hidden = "setoption name UCI_Variant value hidden\n";
  CHECK_THAT(
      run(engine,
          hidden + "position fen 4r3/7k/8/8/4R3/8/8/4K3 w values e8=8 h7=10 moves e4e8?\neval\n")
          .output,
      has("the game is over") && !has("Evaluation"));
  CHECK_THAT(
      run(engine, hidden + "setoption name FailedCapture value refused\nposition fen "
                           "7k/8/8/8/8/8/5nPP/5RBK w values h8=10 f2=7 moves g1f2?\ngo perft 1\n")
          .output,
      has("f1f2: 1\n\nNodes searched: 1"));
}

}  // namespace
}  // namespace ajeeb::test
