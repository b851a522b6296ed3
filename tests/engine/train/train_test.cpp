#include "engine/eval/material.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/train/nnue_trainer.hpp"
#include "engine/train/self_play.hpp"
#include "engine/train/tuner.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::train {
namespace {

using test::has;

TEST_CASE("A shard of version 1 is laid out as its format says") {
  const test::TempFolder files;
  Sample sample(chess::parse_fen("7k/8/8/8/8/8/8/KQ6 b"), -2);
  sample.half_points = 1;
  write_shard(files / "1.samples", {&sample, 1});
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
  CHECK(to_fen(read_shards(files / "").at(0).position()) == "7k/8/8/8/8/8/8/KQ6 b - - 0 1");

  const auto read = [&](const std::string& contents) {
    files.write("1.samples", contents);
    return read_shards(files / "");
  };
  CHECK_THROWS_WITH(read("ajeeb samples 2\n"), has("1.samples") && has("version 1"));
  CHECK_THROWS_WITH(read(bytes + 'x'), has("cut short"));
  CHECK_THROWS_WITH(read(bytes + std::string(32, '\xFF')), has("damaged at byte 48"));
}

TEST_CASE("Self-play is repeatable and keeps quiet positions with their results") {
  const SelfPlay play{.nodes = 30, .games = 4};
  const auto scores = [&](std::uint64_t seed) {
    std::vector<int> all;
    for (const Sample& sample : play.play_shard(seed)) {
      REQUIRE_FALSE(sample.position().in_check());
      all.insert(all.end(), {sample.score, sample.half_points});
    }
    return all;
  };
  CHECK(scores(1).size() > 100);
  CHECK(scores(1) == scores(1));
  CHECK(scores(1) != scores(2));
}

/// Positions of random games, scored by material alone.
std::vector<Sample> material_lessons() {
  test::Rng rng(54);
  std::vector<Sample> samples;
  while (samples.size() < 5000) {
    const chess::Game game = test::random_game(rng, 120);
    for (std::size_t ply = 0; ply < game.positions().size(); ply += 7)
      samples.emplace_back(game.positions()[ply], eval::material_balance(game.positions()[ply]));
  }
  return samples;
}

TEST_CASE("The trainer learns material and its quantised network agrees with it") {
  std::vector<Sample> samples = material_lessons();
  NnueTrainer trainer(1);
  double error = 1;
  fit(trainer, samples, {.epochs = 3, .result_share = 0, .batch_size = 128},
      [&](const EpochReport& report) { error = report.held_out_error; });
  CHECK(error < 0.02);

  const auto network = eval::Network::parse(trainer.to_file());
  for (const Sample& sample : std::span(samples).first(200)) {
    const chess::Position position = sample.position();
    const eval::Score score =
        eval::for_mover(position, eval::Accumulator(*network, position).output(*network, position));
    REQUIRE(trainer.sample_loss(sample, Sample(position, score).target(0), false) < 0.05 * 0.05);
  }
}

TEST_CASE("The tuner finds a weight that the scores imply") {
  std::vector<Sample> samples = material_lessons();
  for (Sample& sample : samples)
    sample.score = static_cast<std::int16_t>(
        sample.score + (sample.side_to_move == chess::Color::white ? 40 : -40));
  Tuner tuner;
  fit(tuner, samples, {.epochs = 4, .result_share = 0, .batch_size = 256},
      [](const EpochReport&) {});
  const std::string weights = tuner.to_file();
  CHECK(std::abs(std::stoi(weights.substr(weights.rfind("tempo\n{") + 7)) - 40) <= 8);
}

}  // namespace
}  // namespace ajeeb::train
