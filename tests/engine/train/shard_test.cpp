#include <boost/crc.hpp>

#include "engine/search/tree/scaling.hpp"
#include "engine/train/data/dataset.hpp"
#include "engine/train/data/labels.hpp"
#include "engine/train/play/random_ending.hpp"
#include "engine/train/play/self_play.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/checkers.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::train {
namespace {

using test::has;

TEST_CASE("A shard of version 1 is laid out as its format says") {
  const test::TempFolder files;
  Sample sample(chess::parse_fen("7k/8/8/8/8/8/8/KQ6 b"), -2);
  sample.half_points = 1;
  write_atomically(files / "1.samples", encode_samples({&sample, 1}));
  const std::string bytes = "ajeeb samples 1\n" +
                            std::string(
                                "\x03\0\0\0\0\0\0\x80"
                                "\x8A\x0B",
                                10) +
                            std::string(14, '\0') +
                            std::string(
                                "\0\x3F"
                                "\xFE\xFF"
                                "\x01\x01\0\0",
                                8);
  CHECK(test::contents_of(files / "1.samples") == bytes);
  CHECK(to_fen(read_shard(files / "1.samples").at(0).position()) == "7k/8/8/8/8/8/8/KQ6 b - - 0 1");

  const auto read = [&](const std::string& contents) {
    files.write("1.samples", contents);
    return read_shard(files / "1.samples");
  };
  CHECK_THROWS_WITH(read("ajeeb samples 4\n"), has("1.samples") && has("version 1"));
  CHECK_THROWS_WITH(read(bytes + 'x'), has("cut short"));
  CHECK_THROWS_WITH(read(bytes + std::string(32, '\xFF')), has("damaged at byte 48"));
}

std::string shard_of_games(const std::string& body, int version = 2) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc;
  crc.process_bytes(body.data(), body.size());
  std::string file = "ajeeb samples " + std::to_string(version) + '\n' + body;
  for (int shift = 0; shift < 32; shift += 8) file += static_cast<char>(crc.checksum() >> shift);
  return file;
}

TEST_CASE("A shard of version 2 is laid out as its format says") {
  // White's moves begin Na3 Nc3 Nf3 Nh3 a3 a4, and Black's a5 a6 b5. Then a5 comes after
  // Ra2 Ra3 Na3 Nc3 Nf3 Nh3 and fourteen moves of pawns from the second rank.
  const ScoredGame game{test::game_of("a4 b5 a5").moves(), {-2, 100}, 2};
  const std::string bytes = shard_of_games(
      "\x01\x02\x02"
      "\x05"
      "\x02\x03"
      "\x14\xCC\x01");

  CHECK(decode_games(bytes) == std::vector{game});

  CHECK_THROWS_WITH(decode_games(bytes.substr(0, bytes.size() - 1)), has("checksum"));
  CHECK_THROWS_WITH(decode_games("ajeeb samples 2\n"), has("checksum"));
  for (const char* const body : {"\x01\x01\x01\x14\x01\x01", "\x01\x01\x03\x01\x01\x01",
                                 "\x01\x01\x01\x01", "\xFF\xFF\xFF\xFF\x01"})
    CHECK_THROWS_WITH(decode_games(shard_of_games(body)), has("damaged"));
}

TEST_CASE("A shard of version 3 says where each game starts") {
  const std::string fen = "7k/8/8/8/8/8/8/KQ6 b - - 0 1";  // Black has only Kg7 and Kg8.
  const std::vector<ScoredGame> games = {
      {test::game_of("a4").moves(), {1}, 0},
      {{chess::parse_uci_move(chess::parse_fen(fen), "h8g8")}, {3}, 2, fen}};
  using namespace std::string_literals;
  const std::string bytes =
      shard_of_games("\0\0\x01\0\x05\x02\x1C"s + fen + "\0\x01\x02\x01\x06"s, 3);
  CHECK(encode_games(games) == bytes);
  CHECK(decode_games(bytes) == games);
  CHECK_THROWS_WITH(decode_games(shard_of_games("\x1C" + fen.substr(1), 3)), has("damaged"));
}

TEST_CASE("Self-play has endings and Chess960 among its games") {
  int usual = 0;
  int shuffled = 0;
  int endings = 0;
  for (const ScoredGame& game : SelfPlay{.nodes = 1, .games = 40}.play_shard(3)) {
    if (game.start.empty()) {
      ++usual;
    } else {
      ++(chess::parse_fen(game.start).board().occupied().count() == 32 ? shuffled : endings);
    }
  }
  CHECK(usual > 20);
  CHECK(shuffled > 0);
  CHECK(endings > 0);
}

TEST_CASE("A random ending can be played from and has few men") {
  chess::Rng rng(20);
  for (int round = 0; round < 300; ++round) {
    const chess::Position position = random_ending(rng);
    CHECK(position.board().occupied().count() <= 18);
    CHECK(chess::parse_fen(to_fen(position)).legal_moves().size() > 0);
  }
}

TEST_CASE("Random games with random scores come back from a shard") {
  test::Rng rng(64);
  std::vector<ScoredGame> games(40);
  for (ScoredGame& game : games) {
    game.moves = test::random_game(rng, rng.below(300)).moves();
    game.scores.resize(rng.below(game.moves.size() + 1));
    for (eval::Score& score : game.scores) score = static_cast<int>(rng.below(60'001)) - 30'000;
    game.half_points = static_cast<int>(rng.below(3));
  }
  CHECK(decode_games(encode_games(games)) == games);
}

TEST_CASE("Only the searched and quiet positions of a game become samples") {
  std::vector<Sample> samples;
  add_samples({test::game_of("e4 d5 Bb5+ c6 exd5 Nf6").moves(), {1, 2, 3, 4, 5}, 1}, samples);
  std::vector<int> scores;
  scores.reserve(samples.size());
  for (const Sample& sample : samples) scores.push_back(sample.score);
  CHECK(scores == std::vector{1, 2, 5});
  CHECK(samples.back().half_points == 1);
  CHECK(to_fen(samples.back().position().placement()) ==
        "rnbqkbnr/pp2pppp/2p5/1B1P4/8/8/PPPP1PPP/RNBQK1NR");
}

TEST_CASE("A label is a weighted mean of the expected results from its ply to the game's end") {
  // 0.8 / 4 + 1 * 3/4 = 0.95; 0.2 / 4 + 0.95 * 3/4 = 0.7625; 0.5 / 4 + 0.7625 * 3/4 = 0.696875.
  CHECK_THAT(td_labels({0.5F, 0.2F, 0.8F}, 1),
             Catch::Matchers::Approx(std::vector{0.696875F, 0.7625F, 0.95F}));

  // The capture's position is no sample, but its score counts: 170 means odds of e to 1, or 73%.
  std::vector<Sample> samples;
  add_samples({test::game_of("e4 d5 exd5").moves(), {0, 170}, 0}, samples);
  REQUIRE(samples.size() == 1);
  CHECK(samples[0].score == 0);
  CHECK(std::abs(samples[0].target(0) - (0.5 / 4 + 0.73 / 4 * 0.75)) < 0.01);
}

TEST_CASE("The search's scaling by material and the fifty-move clock is taken out of a label") {
  for (const char* const fen :
       {"r3k3/p7/8/8/8/8/PP6/R3K3 w - - 0 60", "r3k3/p7/8/8/8/8/PP6/R3K3 w - - 80 60",
        "rnbqkbnr/p7/8/8/8/8/PP6/RNBQKBNR w - - 0 60"}) {
    const chess::Position position = chess::parse_fen(fen);
    const eval::Score searched = 170 * search::evaluation_scale(position) / search::full_scale;
    REQUIRE(searched != 170);
    std::vector<Sample> samples;
    add_samples({{chess::parse_uci_move(position, "a2a3")}, {searched}, 1, fen}, samples);
    CHECK(std::abs(samples.at(0).target(0) - (0.7311 / 4 + 0.5 * 0.75)) < 0.001);
  }
}

TEST_CASE("Checkers has the same labels, without the search's scaling by idle plies") {
  checkers::Position idle = checkers::Position::initial();
  idle.idle_plies = 40;  // The search multiplies its evaluation by 3/4 here.
  const checkers::Position capture = test::checkers_game("11-15 22-18").position();
  std::vector<Sample> samples;
  add_samples(
      std::vector<CheckersPly>{{checkers::Position::initial(), 0}, {capture, 50}, {idle, 75}}, 0,
      samples);
  REQUIRE(samples.size() == 1);
  CHECK(samples[0].score == 0);
  // Scores of 50 and 100 mean 73.1% and 88.1%. A label is rounded by at most 0.25%.
  CHECK(std::abs(samples[0].target(0) - (0.5 + 0.731 * 0.75 + 0.881 * 0.75 * 0.75) / 4) < 0.0025);
}

TEST_CASE("Self-play is repeatable and takes under three bytes a ply") {
  const SelfPlay play{.nodes = 30, .games = 4};
  const std::vector<ScoredGame> games = play.play_shard(1);
  CHECK(games == play.play_shard(1));
  CHECK(games != play.play_shard(2));
  std::size_t plies = 0;
  std::vector<Sample> samples;
  for (const ScoredGame& game : games) {
    plies += game.moves.size();
    add_samples(game, samples);
  }
  CHECK(encode_games(games).size() < 3 * plies);
  CHECK(samples.size() > 100);
  for (const Sample& sample : samples) REQUIRE_FALSE(sample.position().in_check());
}

TEST_CASE("A folder may hold shards of games and of positions") {
  const test::TempFolder files;
  const ScoredGame game{test::game_of("e4 e5").moves(), {1, 2}, 1};
  files.write("1.samples", encode_games({&game, 1}));
  files.write("2.samples", encode_samples(std::vector(100, Sample(chess::Position::initial(), 0))));
  const Dataset data(files / "", 2);
  CHECK(data.samples() == 102);
  CHECK(data.held_out().size() == 2);
  CHECK(data.read(data.shards()).size() == 100);

  files.write("3.samples",
              encode_samples(std::vector(1, Sample(checkers::Position::initial(), 0))));
  CHECK_THROWS_WITH(Dataset(files / "", 2), has("both chess and checkers"));
}

}  // namespace
}  // namespace ajeeb::train
