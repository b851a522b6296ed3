#include <iomanip>
#include <iostream>

#include "engine/cli/arguments.hpp"
#include "engine/cli/stopwatch.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"
#include "engine/train/checkers_trainer.hpp"
#include "engine/train/nnue_trainer.hpp"
#include "engine/train/self_play.hpp"
#include "engine/train/tuner.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;
using cli::Arguments;

constexpr std::string_view usage = R"(Usage:
  ajeeb-train generate FOLDER   Play games, and write a file of samples for each shard. A shard that
                                is already there is passed over, so the same command resumes.
      --first N --shards N        which shards; a shard's number is its seed (default: 1, and 1)
      --games N                   in each shard (default: 1000)
      --nodes N                   for each move (default: 1000)
      --game NAME                 chess or checkers (default: chess)
      --evaluator NAME            standard or classical (default: standard)
      --network FILE              in place of the one that is built in
  ajeeb-train network FOLDER    Train a network for the game of the shards under FOLDER.
  ajeeb-train tune FOLDER       Fit the classical evaluation's weights to them.
      --out FILE                  written after each epoch
      --epochs N                  (default: 10)
      --result PERCENT            the game's result's share of the target (default: 30)
      --seed N                    (default: 1)
)";

constexpr int most = 1'000'000'000;

fs::path folder_in(const Arguments& arguments) {
  if (!arguments.operand()) throw UsageError("name a folder");
  return *arguments.operand();
}

int generate(std::span<const std::string> words) {
  const Arguments arguments(
      words, {},
      {"--first", "--shards", "--games", "--nodes", "--game", "--evaluator", "--network"});
  SelfPlay play;
  play.evaluator = arguments.value("--evaluator").value_or(play.evaluator);
  if (play.evaluator != "standard" && play.evaluator != "classical")
    throw UsageError("--evaluator takes standard or classical, not " + text::quote(play.evaluator));
  const std::string game = arguments.value("--game").value_or("chess");
  if (game != "chess" && game != "checkers")
    throw UsageError("--game takes chess or checkers, not " + text::quote(game));
  if (game == "checkers" && play.evaluator != "standard")
    throw UsageError("--evaluator is for chess");
  if (const auto file = arguments.value("--network"); file && game == "chess") {
    play.options.network = eval::Network::load(*file);
  } else if (file) {
    play.options.checkers_network = eval::CheckersNetwork::from_bytes(text::read_bytes(*file, 1));
  }
  play.games = arguments.number("--games", 1, 1'000'000).value_or(play.games);
  if (const auto nodes = arguments.number("--nodes", 1, most))
    play.nodes = static_cast<std::uint64_t>(*nodes);
  const int first = arguments.number("--first", 0, most).value_or(1);
  const int end = first + arguments.number("--shards", 1, most).value_or(1);

  const fs::path folder = folder_in(arguments);
  fs::create_directories(folder);
  for (int shard = first; shard < end; ++shard) {
    const fs::path file = folder / (std::to_string(shard) + ".samples");
    if (fs::exists(file)) continue;
    const cli::Stopwatch stopwatch;
    const auto seed = static_cast<std::uint64_t>(shard);
    const std::vector<Sample> samples =
        game == "chess" ? play.play_shard(seed) : play.play_checkers_shard(seed);
    write_shard(file, samples);
    std::cout << "shard " << shard << ": " << samples.size() << " samples, "
              << stopwatch.per_second(samples.size()) << " a second; " << end - shard - 1
              << " shards left" << std::endl;
  }
  return exit_done;
}

std::unique_ptr<Model> model_for(const Sample& sample, bool network, std::uint64_t seed) {
  if (network && sample.is_of_checkers()) return std::make_unique<CheckersTrainer>(seed);
  if (network) return std::make_unique<NnueTrainer>(seed);
  if (sample.is_of_checkers())
    throw InputError("the classical evaluation is for chess, and these samples are of checkers");
  return std::make_unique<Tuner>();
}

int learn(std::span<const std::string> words, bool network) {
  const Arguments arguments(words, {}, {"--out", "--epochs", "--result", "--seed"});
  const auto out = arguments.value("--out");
  if (!out) throw UsageError("name a file with --out");
  TrainingSchedule schedule;
  schedule.epochs = arguments.number("--epochs", 1, most).value_or(schedule.epochs);
  if (const auto percent = arguments.number("--result", 0, 100))
    schedule.result_share = static_cast<float>(*percent) / 100;
  schedule.seed = static_cast<std::uint64_t>(arguments.number("--seed", 0, most).value_or(1));

  std::vector<Sample> samples = read_shards(folder_in(arguments));
  std::cout << samples.size() << " samples" << std::endl;
  const auto model = model_for(samples.front(), network, schedule.seed);
  fit(*model, samples, schedule, [&](const EpochReport& report) {
    write_atomically(*out, model->to_file());
    std::cout << "epoch " << report.epoch << ": error " << std::fixed << std::setprecision(6)
              << report.training_error << ", held out " << report.held_out_error << std::endl;
  });
  return exit_done;
}

int run(std::span<const std::string> words) {
  if (std::any_of(words.begin(), words.end(),
                  [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    std::cout << usage;
    return exit_done;
  }
  const std::string command = words.empty() ? "" : words.front();
  if (command == "generate") return generate(words.subspan(1));
  if (command == "network" || command == "tune")
    return learn(words.subspan(1), command == "network");
  throw UsageError("the command is generate, network or tune, not " + text::quote(command));
}

}  // namespace
}  // namespace ajeeb::train

int main(int argc, char** argv) {
  return ajeeb::exit_status_of("ajeeb-train", [&] {
    return ajeeb::train::run(std::vector<std::string>(argv + 1, argv + argc));
  });
}
