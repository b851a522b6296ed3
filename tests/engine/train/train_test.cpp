#include <sstream>

#include "engine/checksum/crc32c.hpp"
#include "engine/eval/material.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/eval/wdl.hpp"
#include "engine/train/learn/checkpoint.hpp"
#include "engine/train/learn/fit.hpp"
#include "engine/train/learn/nnue_trainer.hpp"
#include "engine/train/learn/tuner.hpp"
#include "engine/train/learn/wdl_fitter.hpp"
#include "engine/train/play/adjudicator.hpp"
#include "engine/train/play/sprt.hpp"
#include "engine/train/play/spsa.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::train {
namespace {

using test::has;

/// Positions of random games, scored by material alone.
std::vector<Sample> material_samples(std::size_t count = 5000) {
  test::Rng rng(54);
  std::vector<Sample> samples;
  while (samples.size() < count) {
    const chess::Game game = test::random_game(rng, 120);
    for (std::size_t ply = 0; ply < game.positions().size(); ply += 7)
      samples.emplace_back(game.positions()[ply], eval::material_balance(game.positions()[ply]));
  }
  return samples;
}

struct TrainingFixture {
  /// Writes the samples as five shards.
  [[nodiscard]] Dataset dataset_of(std::span<const Sample> samples) const {
    const std::size_t size = samples.size() / 5;
    for (std::size_t shard = 0; shard < 5; ++shard)
      files.write(std::to_string(shard) + ".samples",
                  encode_samples(samples.subspan(shard * size, size)));
    return {files / "", 1};
  }

  /// Returns the last held-out error.
  double train(Model& model, const Dataset& data, const TrainingSchedule& schedule) const {
    double error = 1;
    fit(model, data, schedule, checkpoint,
        [&](const EpochReport& report) { error = report.held_out_error; });
    return error;
  }

  test::TempFolder files;
  std::string checkpoint = files / "checkpoint";
};

TEST_CASE("A trainer that starts from a network evaluates as that does at any greater width") {
  const eval::Network& parent = *eval::Network::built_in();
  NnueTrainer same(parent.shape(), 1, 1);
  same.start_from(parent);
  CHECK((same.to_file() == parent.to_bytes()));

  NnueTrainer wider({.width = parent.shape().width + 64}, 1, 1);
  wider.start_from(parent);
  const chess::Position position = chess::parse_fen(test::kiwipete);
  CHECK(eval::evaluate_fresh(*eval::Network::parse(wider.to_file()), position) ==
        eval::evaluate_fresh(parent, position));
  CHECK_THROWS_WITH(NnueTrainer({.width = 32}, 1, 1).start_from(parent), has("is wider"));
}

TEST_CASE("A trainer starts from a network without threat inputs, and gives it some") {
  const eval::NetworkShape shape{.width = 32, .has_threat_inputs = false};
  test::Rng rng(72);
  std::vector<std::int16_t> numbers(769 * 32 + 4 * 65);
  for (std::int16_t& number : numbers) number = static_cast<std::int16_t>(rng.below(81) - 30);
  const eval::Network parent(shape, numbers);
  NnueTrainer trainer(shape, 1, 1);
  trainer.start_from(parent);
  const auto child = eval::Network::parse(trainer.to_file());
  CHECK(child->shape().has_threat_inputs);
  const chess::Position position = chess::parse_fen(test::kiwipete);
  CHECK(eval::evaluate_fresh(*child, position) == eval::evaluate_fresh(parent, position));
}

TEST_CASE("The trainer computes what the engine does, for the built-in network") {
  const eval::Network& network = *eval::Network::built_in();
  NnueTrainer trainer(network.shape(), 1, 1);
  trainer.start_from(network);
  std::vector<Sample> samples = material_samples(1000);
  for (Sample& sample : samples) {
    const chess::Position position = sample.position();
    sample.score = static_cast<std::int16_t>(
        eval::for_mover(position, eval::evaluate_fresh(network, position)));
  }
  // A score is rounded to a centipawn, which on average is under 1 / 880 of the expected result.
  CHECK(trainer.loss(samples, 0) < static_cast<double>(samples.size()) / 880 / 880);
}

TEST_CASE_METHOD(TrainingFixture,
                 "A checkpoint of version 1 resumes, and lacks only later weights") {
  const std::array<float, 4> value_mean_square_steps = {1.5F, 0, 0, 9};
  std::string bytes = "ajeeb checkpoint 1 5 100 2 17 25\n\x07";
  bytes.append(reinterpret_cast<const char*>(&value_mean_square_steps), 16);
  files.write("checkpoint", bytes + checksum::crc32c_bytes(bytes));
  std::byte progress{};
  Parameters later(3);
  later.first_version = 2;
  Parameters old(1);
  const auto restore = [&](std::uint64_t epochs) {
    Checkpoint(checkpoint, {5, 100, epochs, 0, 100}, {&progress, 1}, {&later, &old}).restore();
  };
  CHECK_THROWS_WITH(restore(21), has("other games or options"));
  restore(2);
  CHECK(progress == std::byte{7});
  CHECK(old.values == std::vector{1.5F});
  CHECK(later.values == std::vector<float>(3));
}

TEST_CASE_METHOD(TrainingFixture,
                 "The trainer learns material and its quantised network agrees with it") {
  const std::vector<Sample> samples = material_samples();
  eval::NetworkShape shape;
  if (GENERATE(false, true)) shape = {.width = 64, .king_bucket_of = {0, 0, 1, 1, 1}};
  NnueTrainer trainer(shape, 1, 1);
  CHECK(train(trainer, dataset_of(samples), {.epochs = 3, .result_share = 0, .batch_size = 128}) <
        0.02);

  const auto network = eval::Network::parse(trainer.to_file());
  for (const Sample& sample : std::span(samples).first(50)) {
    const chess::Position position = sample.position();
    const Sample quantised(position, eval::for_mover(position, evaluate_fresh(*network, position)));
    REQUIRE(trainer.loss({&quantised, 1}, 0) < 0.05 * 0.05);
  }
}

TEST_CASE_METHOD(TrainingFixture,
                 "Training that is ended and resumed on more threads gives the same network") {
  const Dataset data = dataset_of(material_samples(1000));
  TrainingSchedule schedule{.epochs = 2, .batch_size = 128, .buffer_size = 450};
  NnueTrainer whole({.width = 64}, 1, 1);
  train(whole, data, schedule);
  CHECK_FALSE(std::filesystem::exists(checkpoint));

  NnueTrainer ended({.width = 64}, 1, 1);
  CHECK_THROWS(fit(ended, data, schedule, checkpoint,
                   [](const EpochReport&) { throw std::runtime_error("ended"); }));
  NnueTrainer wider({.width = 96}, 1, 1);
  CHECK_THROWS_WITH(train(wider, data, schedule), has("other games or options"));
  NnueTrainer resumed({.width = 64}, 2, 2);
  CHECK_THROWS_WITH(train(resumed, data, {.epochs = 3}), has("other games or options"));
  TrainingSchedule slower = schedule;
  slower.rate_percent = 25;
  CHECK_THROWS_WITH(train(resumed, data, slower), has("other games or options"));
  train(resumed, data, schedule);
  CHECK((resumed.to_file() == whole.to_file()));
  CHECK((ended.to_file() != whole.to_file()));
}

TEST_CASE_METHOD(TrainingFixture, "The learning rate falls from the share that is asked for") {
  struct RateRecorder final : Model {
    double loss(std::span<const Sample> /*samples*/, float /*result_share*/) override { return 0; }
    double learn(std::span<const Sample> /*batch*/, float /*result_share*/,
                 float rate_scale) override {
      rates.push_back(rate_scale);
      return 0;
    }
    std::vector<Parameters*> parameters() override { return {}; }
    [[nodiscard]] std::string to_file() const override { return {}; }

    std::vector<float> rates;
  };
  RateRecorder model;
  train(model, dataset_of(material_samples(100)), {.epochs = 2, .rate_percent = 20});
  // An epoch is one batch here. The cosine is at 50.5% half way, and at 1% in the end.
  CHECK_THAT(model.rates, Catch::Matchers::Approx(std::vector{0.101F, 0.002F}));
}

TEST_CASE_METHOD(TrainingFixture, "The tuner finds a weight that the scores imply") {
  std::vector<Sample> samples = material_samples();
  for (Sample& sample : samples)
    sample.score = static_cast<std::int16_t>(
        sample.score + (sample.side_to_move == chess::Color::white ? 40 : -40));
  Tuner tuner;
  train(tuner, dataset_of(samples), {.epochs = 4, .result_share = 0, .batch_size = 256});
  const std::string weights = tuner.to_file();
  CHECK(std::abs(std::stoi(weights.substr(weights.rfind("tempo\n{") + 7)) - 40) <= 8);
}

TEST_CASE_METHOD(TrainingFixture,
                 "The fit of chances finds the model that the results were drawn from") {
  const eval::WdlModel truth{240, 160, 50, 90};
  test::Rng rng(65);
  std::vector<Sample> samples = material_samples(20'000);
  for (Sample& sample : samples) {
    sample.score = static_cast<std::int16_t>(rng.below(801) - 400);
    const auto [win, draw, loss] = truth.per_mille(sample.score, sample.occupied.count());
    const auto drawn = static_cast<int>(rng.below(1000));
    sample.half_points = static_cast<std::uint8_t>(static_cast<int>(drawn < win) +
                                                   static_cast<int>(drawn < win + draw));
  }
  WdlFitter fitter;
  train(fitter, dataset_of(samples), {.epochs = 4, .batch_size = 256});
  const std::vector<float>& numbers = fitter.parameters().front()->values;
  const eval::WdlModel found{numbers[0], numbers[1], numbers[2], numbers[3]};
  for (const int men : {16, 28}) {
    CHECK(std::abs(found.midpoint(men) - truth.midpoint(men)) < 12);
    CHECK(std::abs(found.spread(men) - truth.spread(men)) < 8);
  }
}

TEST_CASE("A game is adjudicated only once the same side has led for six plies") {
  Adjudicator adjudicator(400);
  for (std::size_t ply = 0; ply < 12; ++ply)
    CHECK_FALSE(adjudicator.judge(ply, ply % 2 == 0 ? -500 : 500));
  for (std::size_t ply = 12; ply < 17; ++ply) CHECK_FALSE(adjudicator.judge(ply, -500));
  CHECK(adjudicator.judge(17, -500) == 0);
}

TEST_CASE("The sequential test errs about one time in twenty and is not decided by a few pairs") {
  test::Rng rng(66);
  // Four games in ten are drawn. To win 314 of 1000 and lose 286 is to be 10 Elo better.
  const auto promotions_in_200 = [&](std::size_t wins_in_1000) {
    const auto half_points = [&] {
      const std::size_t drawn = rng.below(1000);
      return (drawn < wins_in_1000 ? 1U : 0U) + (drawn < wins_in_1000 + 400 ? 1U : 0U);
    };
    int promotions = 0;
    for (int round = 0; round < 200; ++round) {
      Sprt test;
      while (test.verdict() == Sprt::Verdict::undecided)
        ++test.counts[half_points() + half_points()];
      promotions += test.verdict() == Sprt::Verdict::better ? 1 : 0;
    }
    return promotions;
  };
  CHECK(promotions_in_200(300) <= 20);
  CHECK(promotions_in_200(314) >= 180);
  CHECK(Sprt{{0, 0, 0, 0, 5}}.verdict() == Sprt::Verdict::undecided);
  // A score of 64% is 100 Elo.
  CHECK_THAT((Sprt{{0, 0, 4400, 5600, 0}}.summary()), has("12800 of 20000 (+100 ± 2 Elo)"));
}

TEST_CASE("SPSA moves a number towards what wins and resumes from its file") {
  using search::tunables::declarations;
  const int best = (declarations[0].value + declarations[0].most) / 2;
  int played = 0;
  const auto nearer_wins = [&](const Spsa::Values& first, const Spsa::Values& second,
                               std::uint64_t) {
    if (++played == 100) throw std::runtime_error("ended");
    return 2 + std::clamp(std::abs(second[0] - best) - std::abs(first[0] - best), -1, 1);
  };
  const test::TempFolder files;
  std::ostringstream log;
  const Spsa spsa{.pairs = 400, .final_rate = 0.03};
  CHECK_THROWS(spsa.run(files / "state", nearer_wins, log));
  CHECK(std::abs(spsa.run(files / "state", nearer_wins, log)[0] - best) <= 2);
  CHECK(played == 401);
  CHECK_THROWS_WITH(
      spsa.run(files.write("other", "ajeeb spsa 1\npairs 3\nx 1\n"), nearer_wins, log),
      has("not a tuning of this build") && has(std::string(declarations[0].name)));
}

TEST_CASE("SPSA resumes from the file of a release with other parameters") {
  const test::TempFolder files;
  const std::string file =
      files.write("state", "ajeeb spsa 1\npairs 5\naspiration_window 20.25\nlmr_king_danger 256\n");
  Spsa::Values expected = search::tunables::defaults;
  expected[0] = 20;
  std::ostringstream log;
  CHECK(Spsa{.pairs = 5}.run(file, nullptr, log) == expected);
  files.write("state", "ajeeb spsa 1\npairs 5\naspiration_window many\n");
  CHECK_THROWS_WITH(Spsa{.pairs = 5}.run(file, nullptr, log), test::has("aspiration_window"));
}

TEST_CASE("SPSA ends with perturbations of a twentieth of the range, times the step factor") {
  const search::tunables::Declaration& tunable = search::tunables::declarations[1];
  const int factor = GENERATE(1, 3);
  int difference = 0;
  const auto draw = [&](const Spsa::Values& first, const Spsa::Values& second, std::uint64_t) {
    difference = std::abs(first[1] - second[1]);
    return 2;
  };
  const test::TempFolder files;
  std::ostringstream log;
  const Spsa spsa{.pairs = 1, .step_factor = static_cast<double>(factor)};
  CHECK(spsa.run(files / "state", draw, log) == search::tunables::defaults);
  CHECK(std::abs(difference - factor * (tunable.most - tunable.least) / 10) <= 1);
}

}  // namespace
}  // namespace ajeeb::train
