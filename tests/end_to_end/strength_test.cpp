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

TEST_CASE("A root position in the tables has their result with the clock counted") {
  const std::string tables = outside_data("syzygy");
  if (tables.empty()) return;
  const auto search = [&](const std::string& fen, const std::string& limit = "7") {
    return run(engine, "setoption name SyzygyPath value " + tables +
                           "\nsetoption name SyzygyProbeLimit value " + limit + "\nposition fen " +
                           fen + "\ngo depth 6\n")
        .output;
  };
  const std::string bishop_and_knight = "8/8/8/3k4/8/8/8/KBN5 ";
  CHECK(word_after(search(bishop_and_knight + "w - - 60 90"), " cp ") == "0");
  CHECK(word_after(search(bishop_and_knight + "w - - 0 90"), " cp ") == "20000");
  CHECK(word_after(search(bishop_and_knight + "b - - 0 90"), " cp ") == "-20000");
  CHECK(word_after(search(bishop_and_knight + "w - - 0 90", "3"), " cp ") != "20000");
  CHECK_THAT(search("6k1/8/6K1/8/8/8/8/R7 w - - 99 80"),
             has("score mate 1") && has("bestmove a1a8"));
  CHECK(word_after(search("8/8/3rk3/8/8/7n/8/K4Q2 w - - 0 1", "0"), " tbhits ") == "0");
}

TEST_CASE("With several lines the only move that draws in the tables comes first") {
  const std::string tables = outside_data("syzygy");
  if (tables.empty()) return;
  // Kf4 forks the two pieces.
  CHECK_THAT(
      run(engine, "setoption name SyzygyPath value " + tables +
                      "\nsetoption name MultiPV value 2\nsetoption name UCI_ShowWDL value true\n"
                      "position fen 8/8/8/4kB2/8/4N3/8/7K b - - 0 90\ngo depth 1\n")
          .output,
      has("multipv 1 score cp 0 wdl 0 1000 0 ") && has("multipv 2 score cp -20000 ") &&
          has("bestmove e5f4"));
}

#endif

TEST_CASE("The options that lichess-bot sets are taken") {
  const std::string options =
      "setoption name Move Overhead value 100\nsetoption name Threads value 4\n"
      "setoption name Hash value 512\nsetoption name UCI_ShowWDL value true\n";
  const std::string mate = "position fen 6k1/8/6K1/8/8/8/8/R7 w\ngo depth 2\n";
  CHECK_THAT(run(engine, options + mate).output,
             has("score mate 1 wdl 1000 0 0 ") && !has("info string"));
  CHECK_THAT(run(engine, mate).output, !has(" wdl "));
}

TEST_CASE("The tunable numbers are listed as OpenBench's SPSA takes them") {
  const std::string output = run(engine + Words{"spsa"}).output;
  for (const std::string_view line : text::split(text::trim(output), '\n')) {
    INFO(line);
    const auto fields = text::split(line, ',');
    REQUIRE(fields.size() == 7);
    CHECK(fields[1] == " int");
    const auto number = [&](std::size_t index) { return std::stod(std::string(fields[index])); };
    CHECK((number(3) <= number(2) && number(2) <= number(4) && number(5) > 0 && number(6) > 0));
  }
}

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

TEST_CASE("genfens takes extra arguments and books of PGN and of Chess960") {
  const TempFolder files;
  const auto from_book = [&](const std::string& name, const std::string& book) {
    return run(
        engine +
        Words{"genfens 8 seed 1 book " + files.write(name, book) + " plies 0 lead 9000", "quit"});
  };
  CHECK_THAT(from_book("a.PGN", "[Event \"?\"]\r\n\r\n1. e4 {book} e5 2. Nf3 1/2-1/2\r\n").output,
             has("genfens rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\n"));
  CHECK_THAT(from_book("b.epd", "rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq -\n").output,
             has("genfens rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w GAga - 0 1\n"));
  const std::string mated = "1. f3 e5 2. g4 Qh4# 0-1\n\n";
  CHECK(from_book("d.pgn", mated + "1. d4 *\n").output == from_book("e.pgn", "1. d4 *\n").output);
  CHECK_THAT(from_book("f.pgn", mated).errors, has("f.pgn has no position to play on from"));
  CHECK_THAT(run(engine + Words{"genfens 1 book"}).errors, has("book needs a file"));
  CHECK_THAT(from_book("c.pgn", "1. e4 e5\n2. Ke3 *\n").errors, has("c.pgn, line 2") && has("Ke3"));
  CHECK_THAT(run(engine + Words{"genfens 1 fast", "quit"}).errors,
             has("plies and lead, not 'fast'"));
}

TEST_CASE("A generation promotes only a candidate that is shown to be better, and resumes") {
  const TempFolder files;
  const Words generation = {AJEEB_TRAINER, "generation", files / "run", "--shards", "2",
                            "--games",     "2",          "--nodes",     "20",       "--width",
                            "32",          "--epochs",   "1",           "--pairs",  "2",
                            "--clock",     "100"};
  // A network that has seen four games is no match for the one that is built in.
  CHECK_THAT(run(generation).output, has("generation 1\n") && has("shard 1000001:") &&
                                         has("epoch 1") && has("is the parent"));
  CHECK((contents_of(files / "run/best.net") == contents_of(files / "run/1/parent.net")));

  const auto resume_with_match = [&](const std::string& counts) {
    std::filesystem::remove(files / "run/1/result.txt");
    files.write("run/1/match.txt", "ajeeb match 1\n" + counts);
    return run(generation).output;
  };
  CHECK_THAT(resume_with_match("0\n0\n1\n0\n1\n"), has("generation 1\n") && !has("shard") &&
                                                       !has("epoch") && has("scored 3 of 4") &&
                                                       has("is the parent"));
  CHECK_THAT(resume_with_match("10\n40\n100\n100\n50\n"),
             has("scored 370 of 600") && has("is the candidate"));
  CHECK_THAT(run(generation).output, has("generation 2\n") && has("shard 2000000:"));
  CHECK((contents_of(files / "run/2/parent.net") == contents_of(files / "run/1/candidate.net")));
}

TEST_CASE("Generations follow each other, and train the latest candidate on the recent games") {
  const TempFolder files;
  CHECK_THAT(run({AJEEB_TRAINER, "generation", files / "run", "--generations", "2", "--window", "1",
                  "--shards", "1", "--games", "2", "--nodes", "20", "--pairs", "1"})
                 .output,
             has("generation 2\n") && !has("generation 3") && !has("is the candidate"));
  REQUIRE(run({AJEEB_TRAINER, "network", files / "run/2", "--from", files / "run/1/candidate.net",
               "--epochs", "2", "--result", "17", "--learning-rate", "25", "--out",
               files / "expected.net"})
              .status == 0);
  CHECK((contents_of(files / "run/2/candidate.net") == contents_of(files / "expected.net")));
  CHECK((contents_of(files / "run/2/candidate.net") != contents_of(files / "run/1/candidate.net")));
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
  CHECK(run({AJEEB_TRAINER, "network", files / "data", "--epochs", "1", "--learning-rate", "25",
             "--out", files / "slow.net"})
            .status == 0);
  CHECK((contents_of(files / "slow.net") != contents_of(files / "new.net")));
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
