#include "bridge/games/chess_game.hpp"
#include "bridge/review/report.hpp"
#include "tests/bridge/players/scripted_engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::review {
namespace {

using test::has;

struct ReviewFixture {
  explicit ReviewFixture(const char* moves)
      : reviewer(clock, engine.spawn(), games::ChessGame(test::game_of(moves)), 10) {}

  void score(const std::string& score, const std::string& line) {
    engine.say("info score " + score + " pv " + line + ";bestmove " + line.substr(0, 4));
  }

  test::ManualClock clock;
  test::ScriptedEngine engine{clock};
  Reviewer reviewer;
};

// By hand: 1 / (1 + e^(-s / 300)) is 0.583 at 100 and 0.622 at 150. So White loses 0.083 and 0.622,
// and Black 0.205 and nothing.
TEST_CASE("A review marks each move by the expectation that it loses") {
  ReviewFixture it("f3 e5 g4 Qh4");
  it.score("cp 0", "e2e4 e7e5 e1e5");
  it.score("cp 100", "d7d5");
  it.score("cp 150", "b1c3");
  CHECK(!it.reviewer.review());
  it.score("mate 1", "d8h4");
  it.engine.say(
      "info multipv 1 score cp 0 pv e2e4;info multipv 2 score cp -20 pv d2d4;info multipv 3 score "
      "cp -90 pv a2a3;bestmove e2e4");
  it.score("cp 100", "d7d5");
  it.score("cp 150", "b1c3");

  const Review review = it.reviewer.review().value();
  CHECK(review.moves[0].good_moves == std::vector<std::string>{"e2e4", "d2d4"});
  CHECK(summary(it.reviewer.game(), review) ==
        "White: accuracy 29%, 1 inaccuracy, 0 mistakes, 1 blunder\n"
        "Black: accuracy 62%, 0 inaccuracies, 0 mistakes, 1 blunder");
  std::string pgn = to_annotated_pgn(it.reviewer.game(), review);
  std::ranges::replace(pgn, '\n', ' ');
  CHECK_THAT(pgn, has("1. f3 $6 {[%eval -1.00]} (1. e4 e5) 1... e5 $4 {[%eval 1.50]} (1... d5) "
                      "2. g4 $4 {[%eval #-1]} (2. Nc3) 2... Qh4# 0-1"));
}

TEST_CASE("The engine's own choice is never marked") {
  ReviewFixture it("e4");
  it.score("cp 0", "e2e4");
  it.score("cp 900", "e7e5");
  CHECK(it.reviewer.review().value().accuracy(games::Side::white) == 100);
  CHECK(!it.reviewer.review().value().accuracy(games::Side::black));
}

TEST_CASE("A review ends with the cause if the engine gives no score") {
  ReviewFixture it("e4");
  it.engine.say("info pv e2e4;bestmove e2e4");
  CHECK_THAT(it.reviewer.fault(), has("no score"));
}

}  // namespace
}  // namespace ajeeb::review
