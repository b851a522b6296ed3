#include <set>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

const char* const after_the_fall = "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPP1PPP/RNBQKBNR";

TEST_CASE("The arm takes a fallen attacker off the board") {
  const BridgeFixture fixture;
  SECTION("in a replay") {
    const std::string pgn =
        "[Variant \"hidden\"]\n[Deal \"" + whole_deal + "\"]\n1. e4 d5 2. exd5 {[%failed]} *";
    CHECK(word_after(run(fixture.bridge({"replay", fixture.files.write("game.pgn", pgn)})).output,
                     "FEN:") == after_the_fall);
  }
  SECTION("for a GUI that referees") {
    run(fixture.bridge(), "setoption name UCI_Variant value hidden\nposition startpos values " +
                              black_values + " moves e2e4 d7d5 e4d5?\n");
    CHECK_THAT(contents_of(fixture.files / "state/state.json"), !has("b7="));
  }
  CHECK(fixture.status("board") == after_the_fall);
  CHECK_THAT(contents_of(fixture.files / "state/bridge.log"),
             has("carrying the white pawn from e4 to white slot"));
}

TEST_CASE("At the console a person's values reach only the engine until the game ends") {
  const BridgeFixture fixture;
  const std::string heard = fixture.files / "heard";
  const Words play = {"play",
                      "--game",
                      "hidden",
                      "--depth",
                      "2",
                      "--deal-seed",
                      "987654",
                      "--engine",
                      fixture.files.write_script("engine", "tee -a " + heard + " | " + engine[0])};
  const std::string file = fixture.files / "game.pgn";
  const Outcome first =
      run(fixture.bridge(play + Words{"--side", "black"}), "a6\nsave " + file + "\n");
  CHECK_THAT(first.output, has("K10") && has("Q9") && !has("k10") && !has("q9"));
  CHECK_THAT(contents_of(heard),
             has("UCI_Variant value hidden") && has("e8=10") && !has("e1=10") && !has("987654"));
  const std::string elsewhere = first.errors + contents_of(file) +
                                contents_of(fixture.files / "state/bridge.log") +
                                run(fixture.bridge({"status", "--json"})).output;
  CHECK_THAT(elsewhere, has("e1=10") && !has("e8=10"));

  CHECK_THAT(run(fixture.bridge(play)).output, has("It is black's move") && !has("k10"));
  CHECK_THAT(run(fixture.bridge(play + Words{"--side", "white"})).errors, has("--replace"));

  const std::string fen = fixture.status("fen");
  CHECK(last_line(run(fixture.bridge({"replay", file, "--replace"})).output) == "FEN: " + fen);
}

TEST_CASE("A console game under the refused rule ends with the whole deal") {
  const BridgeFixture fixture;
  std::set<bool> outcomes;
  for (int seed = 1; seed <= 6; ++seed) {
    const std::string file = fixture.files / std::to_string(seed);
    const std::string output =
        run(fixture.bridge({"play", "--game", "hidden", "--side", "both", "--replace", "--option",
                            "FailedCapture=refused", "--deal-seed", std::to_string(seed), "--fen",
                            "6k1/6B1/8/8/8/8/6PP/r6K w"}),
            "Bxa1\nsave " + file + "\n")
            .output;
    const bool refused = output.find("1. Bxa1 is refused") != std::string::npos;
    outcomes.insert(refused);
    if (refused)
      CHECK_THAT(output + contents_of(file), has("black wins by checkmate") && has("r8") &&
                                                 has("a1=8") && has("{[%failed]} 0-1"));
  }
  CHECK(outcomes.size() == 2);
}

TEST_CASE("play refuses an option that would have no effect") {
  const BridgeFixture fixture;
  CHECK_THAT(run(fixture.bridge({"play", "--evaluator", "bogus"})).errors,
             has("'bogus'") && has("king-defense"));
  CHECK(run(fixture.bridge({"play", "--option", "KingDefenseStep=5000"})).status == 1);
  CHECK(run(fixture.bridge({"play", "--option", "FailedCapture=refused"})).status == 2);
  CHECK(run(fixture.bridge({"play", "--game", "hidden", "--option", "FailedCapture=bounces"}))
            .status == 1);
}

TEST_CASE("In a game of chess the console passes on the hidden-value engine's values") {
  const BridgeFixture fixture;
  CHECK_THAT(
      run(fixture.bridge({"play", "--evaluator", "hidden-value", "--depth", "1"}), "e4\n").errors,
      has("e8=10"));
}

}  // namespace
}  // namespace ajeeb::test
