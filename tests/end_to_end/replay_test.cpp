#include "bridge/games/chess_game.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

/// Where each game of a file ends, according to pgn-extract.
std::vector<std::string> final_placements(const std::string& pgn_extract, const std::string& file) {
  const std::string games =
      run({pgn_extract, "-s", "-F", "-C", "-N", "-V", "-w", "100000", file}).output;
  std::vector<std::string> placements;
  for (std::size_t at = games.find("{ \""); at != std::string::npos;
       at = games.find("{ \"", at + 1)) {
    placements.push_back(games.substr(at + 3, games.find(' ', at + 3) - at - 3));
  }
  return placements;
}

TEST_CASE("Every outside game ends with the right pieces on the virtual board", "[slow]") {
  const std::string folder = outside_data("pgn");
  const std::string calibration = outside_data("arm/controlMovements.json");
  const std::string pgn_extract = outside_program("pgn-extract");
  if (folder.empty() || calibration.empty() || pgn_extract.empty()) return;

  const BridgeFixture fixture;
  const bool bins_only = GENERATE(false, true);
  const auto daemon = fixture.serve(bins_only ? Words{"--calibration", calibration} : Words{});
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::vector<std::string> placements = final_placements(pgn_extract, file.path());
    const auto replay = [&](std::size_t index) {
      return run(fixture.bridge({"replay", file.path(), "--index", std::to_string(index)}));
    };
    for (std::size_t index = 1; index <= placements.size(); ++index) {
      const Outcome outcome = replay(index);
      INFO(file.path() << ", game " << index << '\n' << outcome.errors);
      REQUIRE(outcome.status == 0);
      REQUIRE(word_after(last_line(outcome.output), "FEN:") == placements[index - 1]);
      REQUIRE(fixture.status("board") == placements[index - 1]);
    }
    CHECK_THAT(replay(placements.size() + 1).errors,
               has("it holds " + std::to_string(placements.size())));
  }
  CHECK_THAT(daemon->errors(), !has("went wrong"));
  if (bins_only) CHECK_THAT(daemon->errors(), has("The simulated person"));
}

TEST_CASE("The arm makes every move of a very long replay") {
  const BridgeFixture fixture;
  const std::string moves = text::join(Words(350, "Nf3 Nf6 Ng1 Ng8"), " ") + " e4";
  const Outcome outcome = run(fixture.bridge({"replay", fixture.files.write("long.pgn", moves)}));
  CHECK(outcome.status == 0);
  CHECK(std::count(outcome.output.begin(), outcome.output.end(), '\n') == 1401 + 1);
  CHECK(fixture.status("board") == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("pgn-extract reads a game that the console saves") {
  const std::string pgn_extract = outside_program("pgn-extract");
  if (pgn_extract.empty()) return;
  const BridgeFixture fixture;
  Rng rng(42);
  const std::string file = fixture.files / "games.pgn";
  for (const chess::Position& start : {chess::Position::initial(), random_chess960_start(rng)}) {
    const chess::Game game = random_game(rng, 60, start);
    std::string typed;
    for (const chess::Move move : game.moves())
      typed += to_uci(move, chess::Castling::chess960) + '\n';
    run(fixture.bridge(
            {"play", "--side", "both", "--replace", "--port", "none", "--fen", to_fen(start)}),
        typed.append("save " + file));
    const Outcome read = run({pgn_extract, "-s", "-F", "-w", "10000", file});
    CHECK(read.errors.empty());
    CHECK_THAT(read.output, has(to_fen(game.position().placement())));
  }
}

TEST_CASE("pgn-extract reads every orthodox game that is written") {
  const std::string pgn_extract = outside_program("pgn-extract");
  if (pgn_extract.empty()) return;
  Rng rng(5);
  std::string games;
  std::vector<std::string> placements;
  while (placements.size() < 300) {
    const chess::Position start = random_game(rng, rng.below(2) * rng.below(150)).position();
    games::ChessGame game(random_game(rng, 1 + rng.below(500), start));
    if (game.plies() == 0) continue;
    if (!game.result() && rng.one_in(4))
      game.end(
          games::Ending::resignation_of(rng.one_in(2) ? chess::Color::white : chess::Color::black));
    games += records::to_pgn(game, {{"White", "R\u00E9ti \"a\" \\ ]"}});
    placements.push_back(to_fen(game.now().layout));
  }
  const TempFolder folder;
  const std::string file = folder.write("games.pgn", games);
  CHECK_THAT(run({pgn_extract, "-s", "-r", file}).errors, !has("ine number") && !has("arning"));
  CHECK(final_placements(pgn_extract, file) == placements);
}

TEST_CASE("A replay ends with the FEN and the simulated person promotes") {
  const BridgeFixture fixture;
  const Outcome outcome = run(fixture.bridge(
      {"replay",
       fixture.files.write("game.pgn", "1. h4 g5 2. hxg5 h6 3. gxh6 a6 4. h7 a5 5. hxg8=N *")}));
  CHECK(last_line(outcome.output) ==
        "FEN: rnbqkbNr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR b KQkq - 0 5");
  CHECK_THAT(outcome.errors, has("put a white knight on g8"));
  CHECK(fixture.status("board") == "rnbqkbNr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR");
}

TEST_CASE("A game with a bad move is refused before the arm moves") {
  const BridgeFixture fixture;
  const Outcome outcome =
      run(fixture.bridge({"replay", fixture.files.write("game.pgn", "1. e4 e5\n2. Ke3 *")}));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, has("game.pgn, line 2") && has("'Ke3'"));
  CHECK(fixture.status("board") == start_placement);
}

}  // namespace
}  // namespace ajeeb::test
