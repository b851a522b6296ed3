#include <filesystem>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

/// The engine plays both sides.
chess::Game played_out(const std::string& fen, const std::string& options,
                       const std::string& limit) {
  Program program(engine);
  program.send(options);
  chess::Game game = game_of("", fen);
  std::string position = "position fen " + fen + " moves";
  while (!game.ending()) {
    program.send(position);
    program.send("go " + limit);
    const std::string move = word_after(program.await("bestmove"), "bestmove");
    game.play(parse_move(game.position(), move));
    position += ' ' + move;
  }
  return game;
}

TEST_CASE("A bare king is mated within fifty moves") {
  const std::string men = GENERATE("Q6K", "R6K", "BB5K", "NB5K", "BN5K");
  INFO(men);
  CHECK(played_out("8/8/8/4k3/8/8/8/" + men + " b - - 0 1", "", "nodes 100000").ending() ==
        chess::Ending::checkmate);
}

#ifdef AJEEB_HAS_FATHOM

TEST_CASE("With tablebases a hard ending is won at depth 1") {
  const std::string tables = outside_data("syzygy");
  if (tables.empty()) return;
  const std::string fen =
      GENERATE("8/8/8/4k3/8/8/8/NB5K w - - 0 1", "8/8/3rk3/8/8/8/8/Q6K w - - 0 1",
               "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1");
  INFO(fen);
  CHECK(played_out(fen, "setoption name SyzygyPath value " + tables, "depth 1").ending() ==
        chess::Ending::checkmate);
}

TEST_CASE("The search looks up endings that it reaches") {
  const std::string tables = outside_data("syzygy");
  if (tables.empty()) return;
  const std::string output =
      run(engine, "setoption name SyzygyPath value " + tables +
                      "\nposition fen 8/8/3rk3/8/8/7n/8/K4Q2 w - - 0 1\ngo depth 6\n")
          .output;
  CHECK(word_after(output, " cp ") == "20000");
  CHECK(word_after(output, " tbhits ") != "0");
}

#endif

TEST_CASE("A path with no tables or a file that is no network is named") {
  const TempFolder files;
  const std::string output =
      run(engine, "setoption name SyzygyPath value /no/tables\nsetoption name EvalFile value " +
                      files.write("bad.net", "x") + "\ngo depth 1\n")
          .output;
  CHECK_THAT(output, has("Syzygy") && has("bad.net: it is not a network") && has("bestmove"));
}

TEST_CASE("A network whose tail is zeros is named and the one before it plays on") {
  const TempFolder files;
  std::string bytes = contents_of(AJEEB_SOURCE_DIR "/engine/eval/nnue/standard.net");
  bytes.replace(bytes.size() - 4096, 4096, 4096, '\0');
  const std::string search = "go depth 5\n";
  const std::string output =
      run(engine, "setoption name EvalFile value " + files.write("torn.net", bytes) + '\n' + search)
          .output;
  CHECK_THAT(output, has("EvalFile is unchanged") && has("torn.net") && has("ends in zeros"));
  CHECK(word_after(output, " nodes") == word_after(run(engine, search).output, " nodes"));
}

TEST_CASE("A level holds in play and not in analysis") {
  const std::string variant = GENERATE("chess", "checkers");
  const auto nodes = [&](const std::string& commands) {
    return word_after(run(engine, "setoption name Seed value 1\nsetoption name UCI_Variant value " +
                                      variant + '\n' + commands + "go depth 5\n")
                          .output,
                      " nodes");
  };
  const std::string level =
      "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 800\n";
  const std::string analyse = "setoption name UCI_AnalyseMode value ";
  CHECK_THAT(run(engine, "uci\n").output,
             has("option name UCI_AnalyseMode type check default false"));
  CHECK(nodes(level) != nodes(""));
  CHECK(nodes(level + analyse + "true\n") == nodes(""));
  CHECK(nodes(analyse + "true\n" + level) == nodes(""));
  CHECK(nodes(level + analyse + "true\n" + analyse + "false\n") == nodes(level));
}

TEST_CASE("Several threads find a mate") {
  const std::string threads = "setoption name Threads value 4\n";
  CHECK_THAT(run(engine, threads + "position fen r6k/6pp/8/6N1/2Q5/8/8/7K w\ngo depth 14\n").output,
             has("score mate 4") && has("bestmove g5f7"));
}

TEST_CASE("Perft counts the same with threads and a hash table") {
  const Words means = GENERATE(Words{"--threads", "3"}, Words{"--hash", "1"},
                               Words{"--threads", "3", "--hash", "8"});
  CHECK(word_after(run(engine + Words{"perft", "6"} + means).output, "searched:") == "119060324");
  CHECK(word_after(run(engine + Words{"perft", "5", "--fen", kiwipete} + means).output,
                   "searched:") == "193690690");
}

TEST_CASE("genfens answers as OpenBench asks") {
  const TempFolder files;
  const auto openings = [](const std::string& words) {
    return run(engine + Words{"genfens 3 " + words, "quit"}).output;
  };
  const std::string output = openings("seed 18446744073709551615 book None");
  const auto lines = text::split(text::trim(output), '\n');
  CHECK(lines.size() == 3);
  for (const std::string_view line : lines) {
    REQUIRE(line.starts_with("info string genfens "));
    CHECK(chess::parse_fen(line.substr(20)).fullmove_number() == 5);
  }
  CHECK(openings("seed 18446744073709551615 book None") == output);
  CHECK(openings("seed 2 book None") != output);
  CHECK_THAT(
      run(engine + Words{"genfens", "3", "book",
                         files.write("my book.epd",
                                     "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - id \"x\";\r\n")})
          .output,
      has("genfens") && !has("Q"));
}

TEST_CASE(
    "Training goes from self-play to a network that the engine loads and resumes its shards") {
  const TempFolder files;
  const Words generate = {AJEEB_TRAINER, "generate", files / "data", "--games",
                          "2",           "--nodes",  "20",           "--shards"};
  CHECK_THAT(run(generate + Words{"1"}).output, has("shard 1:"));
  CHECK_THAT(run(generate + Words{"2"}).output, has("shard 2:") && !has("shard 1:"));
  CHECK_THAT(
      run({AJEEB_TRAINER, "network", files / "data", "--epochs", "1", "--out", files / "new.net"})
          .output,
      has("epoch 1"));
  const std::string evaluate = "position startpos moves e2e4 e7e5 d1h5 b8c6 h5f7 e8f7\neval\n";
  const std::string output =
      run(engine, "setoption name EvalFile value " + files / "new.net" + '\n' + evaluate).output;
  CHECK_THAT(output, !has("info string"));
  CHECK(output != run(engine, evaluate).output);
  const std::string search =
      "setoption name EvalFile value " + files / "new.net" + "\ngo depth 6\n";
  CHECK(word_after(run(engine, "go depth 6\n" + search).output, " nodes") ==
        word_after(run(engine, search).output, " nodes"));
  CHECK(run({AJEEB_TRAINER, "network", files / "absent", "--out", files / "x"}).status == 1);
  CHECK(run({AJEEB_TRAINER, "generate"}).status == 2);
}

}  // namespace
}  // namespace ajeeb::test
