#include <iostream>
#include <thread>

#include "engine/cli/arguments.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/text_file.hpp"
#include "engine/text/words.hpp"
#include "engine/train/data/match_games.hpp"
#include "engine/train/generation.hpp"
#include "engine/train/learn/checkers_trainer.hpp"
#include "engine/train/learn/nnue_trainer.hpp"
#include "engine/train/learn/policy_trainer.hpp"
#include "engine/train/learn/tuner.hpp"
#include "engine/train/learn/wdl_fitter.hpp"
#include "engine/train/play/match.hpp"
#include "engine/train/play/spsa.hpp"

namespace ajeeb::train {
namespace {

namespace fs = std::filesystem;
using cli::Arguments;
using Words = std::span<const std::string>;

constexpr std::string_view usage = R"(Usage:
  Each command resumes where it was ended, when it is given again.

  ajeeb-train generation FOLDER Run self-play, train the latest network on the recent games, and
                                make it FOLDER/best.net if a sequential test shows it to be better.
      --generations N             how many to run, one after another (default: 1)
      --shards N                  of self-play in each (default: 200)
      --window N                  how many generations' games a network learns from (default: 10)
      --pairs N                   the most pairs of games in the test (default: 4000)
      --clock MS                  play the test with this time for each side. By default, networks
                                  of one shape play by nodes, and others have 1000 ms
      --width N                   (default: the best network's)
      --nodes N --epochs N --result PERCENT   (defaults here: 400, 2 and 5)
      --learning-rate PERCENT     (default here: 25, or 100 from random weights)
      and --games, --network, --seed, --memory, --threads
  ajeeb-train generate FOLDER   Play games, and write a file for each shard of them.
      --first N --shards N        which shards; a shard's number is its seed (default: 1, and 1)
      --games N                   in each shard (default: 1000)
      --nodes N                   for each move (default: 1000)
      --game NAME                 chess or checkers (default: chess)
      --evaluator NAME            standard or classical (default: standard)
      --network FILE              in place of the one that is built in
      --threads N                 (default: 1 here, and elsewhere one for each core)
  ajeeb-train import FILE       Make shards of the PGN from fastchess or OpenBench.
      --out FOLDER                the shards are named after the file
  ajeeb-train network FOLDER    Train a network for the game of the shards under FOLDER.
  ajeeb-train tune FOLDER       Fit the classical evaluation's weights to them.
  ajeeb-train wdl FOLDER        Fit the chances that UCI_ShowWDL reports.
      --out FILE                  written after each epoch
      --width N                   of a chess network: a multiple of 32, up to 1024 (default: 128)
      --from FILE                 a chess network to go on from, in place of random weights
      --epochs N                  (default: 10)
      --result PERCENT            the game's result's share of the target (default: 30)
      --learning-rate PERCENT     of the usual one (default: 100)
      --seed N                    (default: 1)
      --memory MB                 for the samples that are shuffled together (default: 512)
      --threads N
  ajeeb-train policy FILE       Train the levels' policy on the rated games in a file of PGN.
      --out FILE                  written after each epoch
      --epochs N                  (default: 3)
      --seed N --threads N
  ajeeb-train spsa FILE         Tune the search's numbers by games. It needs a tuning build.
      --pairs N --clock MS        the pairs of games, and time for each side (10000, 1000)
      --rate N                    the last learning rate, in thousandths (default: 2)
      --step N                    the perturbations, in percent of the usual (default: 100)
      --network FILE --threads N
)";

constexpr int largest_number = 1'000'000'000;

fs::path path_in(const Arguments& arguments, const std::string& kind = "folder") {
  if (!arguments.operand()) throw UsageError("name a " + kind);
  return *arguments.operand();
}

std::string out_in(const Arguments& arguments, const std::string& kind = "file") {
  const auto out = arguments.value("--out");
  if (!out) throw UsageError("name a " + kind + " with --out");
  return *out;
}

int threads_in(const Arguments& arguments) {
  return arguments.number("--threads", 1, 256)
      .value_or(std::max(1, static_cast<int>(std::thread::hardware_concurrency())));
}

search::Milliseconds clock_in(const Arguments& arguments) {
  return search::Milliseconds(arguments.number("--clock", 10, largest_number).value_or(1000));
}

/// `play` has the defaults.
SelfPlay self_play_in(const Arguments& arguments, SelfPlay play = {}) {
  play.evaluator = arguments.value("--evaluator").value_or(play.evaluator);
  if (play.evaluator != "standard" && play.evaluator != "classical")
    throw UsageError("--evaluator takes standard or classical, not " + text::quote(play.evaluator));
  const std::string game = arguments.value("--game").value_or("chess");
  if (game != "chess" && game != "checkers")
    throw UsageError("--game takes chess or checkers, not " + text::quote(game));
  play.checkers = game == "checkers";
  if (play.checkers && play.evaluator != "standard") throw UsageError("--evaluator is for chess");
  if (const auto file = arguments.value("--network"); file && !play.checkers) {
    play.options.network = eval::Network::load(*file);
  } else if (file) {
    play.options.checkers_network = eval::CheckersNetwork::from_bytes(text::read_bytes(*file, 1));
  }
  play.games = arguments.number("--games", 1, 1'000'000).value_or(play.games);
  if (const auto nodes = arguments.number("--nodes", 1, largest_number))
    play.nodes = static_cast<std::uint64_t>(*nodes);
  return play;
}

/// `schedule` has the defaults.
TrainingSchedule schedule_in(const Arguments& arguments, TrainingSchedule schedule = {}) {
  schedule.epochs = arguments.number("--epochs", 1, largest_number).value_or(schedule.epochs);
  if (const auto percent = arguments.number("--result", 0, 100))
    schedule.result_share = static_cast<float>(*percent) / 100;
  schedule.rate_percent =
      arguments.number("--learning-rate", 1, 1000).value_or(schedule.rate_percent);
  schedule.seed =
      static_cast<std::uint64_t>(arguments.number("--seed", 0, largest_number).value_or(1));
  if (const auto megabytes = arguments.number("--memory", 1, 65'536))
    schedule.buffer_size = (static_cast<std::size_t>(*megabytes) << 20) / sizeof(Sample);
  return schedule;
}

eval::NetworkShape shape_in(const Arguments& arguments) {
  using Shape = eval::NetworkShape;
  Shape shape;
  if (const auto width = arguments.number("--width", Shape::width_step, Shape::greatest_width))
    shape.width = static_cast<std::size_t>(*width);
  if (shape.width % Shape::width_step != 0) throw UsageError("--width takes a multiple of 32");
  return shape;
}

void generate(Words words) {
  const Arguments arguments(words, {},
                            {"--first", "--shards", "--games", "--nodes", "--game", "--evaluator",
                             "--network", "--threads"});
  self_play_in(arguments).write_shards(
      path_in(arguments),
      static_cast<std::uint64_t>(arguments.number("--first", 0, largest_number).value_or(1)),
      static_cast<std::size_t>(arguments.number("--shards", 1, largest_number).value_or(1)),
      arguments.number("--threads", 1, 256).value_or(1), std::cout);
}

void import_games(Words words) {
  const Arguments arguments(words, {}, {"--out"});
  const fs::path file = path_in(arguments, "file");
  const std::string folder = out_in(arguments, "folder");
  const MatchGames match = MatchGames::read(file);
  match.write_shards(folder, file.stem().string());
  std::cout << "Games imported: " << match.games.size() << ". Left out: " << match.left_out
            << ".\n";
}

std::unique_ptr<Model> chess_trainer_for(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.value("--from");
  const auto parent = file ? eval::Network::load(*file) : nullptr;
  const eval::NetworkShape shape =
      parent && !arguments.has("--width") ? parent->shape() : shape_in(arguments);
  auto trainer =
      std::make_unique<NnueTrainer>(shape, schedule_in(arguments).seed, threads_in(arguments));
  if (parent) trainer->start_from(*parent);
  return trainer;
}

std::unique_ptr<Model> model_for(const std::string& command, const Dataset& data,
                                 const Arguments& arguments) {
  const std::uint64_t seed = schedule_in(arguments).seed;
  for (const std::string option : {"--width", "--from"}) {
    if (arguments.has(option) && (command != "network" || data.is_of_checkers()))
      throw UsageError(option + " is for a chess network");
  }
  if (command == "network" && data.is_of_checkers()) return std::make_unique<CheckersTrainer>(seed);
  if (command == "network") return chess_trainer_for(arguments);
  if (data.is_of_checkers())
    throw InputError(text::quote(command) + " is for chess, and these samples are of checkers");
  if (command == "wdl") return std::make_unique<WdlFitter>();
  return std::make_unique<Tuner>();
}

void learn(const std::string& command, Words words) {
  const Arguments arguments(words, {},
                            {"--out", "--width", "--from", "--epochs", "--result",
                             "--learning-rate", "--seed", "--memory", "--threads"});
  const std::string out = out_in(arguments);
  const TrainingSchedule schedule = schedule_in(arguments);

  const Dataset data(path_in(arguments), threads_in(arguments));
  std::cout << data.samples() << " samples" << std::endl;
  const auto model = model_for(command, data, arguments);
  fit(*model, data, schedule, out + ".checkpoint", [&](const EpochReport& report) {
    write_atomically(out, model->to_file());
    std::cout << report << std::endl;
  });
}

void learn_policy(Words words) {
  const Arguments arguments(words, {}, {"--out", "--epochs", "--seed", "--threads"});
  PolicyTraining training{.seed = schedule_in(arguments).seed, .threads = threads_in(arguments)};
  training.epochs = arguments.number("--epochs", 1, largest_number).value_or(training.epochs);
  const std::string out = out_in(arguments);
  training.run(RatedGames(path_in(arguments, "file")), out, std::cout);
}

void run_generations(Words words) {
  const Arguments arguments(words, {},
                            {"--generations", "--shards", "--window", "--pairs", "--clock",
                             "--games", "--nodes", "--network", "--width", "--epochs", "--result",
                             "--learning-rate", "--seed", "--memory", "--threads"});
  Generation generation{.threads = threads_in(arguments)};
  generation.self_play = self_play_in(arguments, generation.self_play);
  generation.schedule = schedule_in(arguments, generation.schedule);
  if (arguments.has("--learning-rate")) generation.rate_percent = generation.schedule.rate_percent;
  if (arguments.has("--clock")) generation.match_clock = clock_in(arguments);
  if (arguments.has("--width")) generation.shape = shape_in(arguments);
  if (const auto shards = arguments.number("--shards", 1, 1'000'000))
    generation.shards = static_cast<std::size_t>(*shards);
  generation.window = arguments.number("--window", 1, 1'000'000).value_or(generation.window);
  generation.most_pairs = arguments.number("--pairs", 1, 1'000'000).value_or(generation.most_pairs);
  for (int left = arguments.number("--generations", 1, 1'000'000).value_or(1); left > 0; --left)
    generation.run(path_in(arguments), std::cout);
}

void run_spsa(Words words) {
  const Arguments arguments(words, {},
                            {"--pairs", "--clock", "--rate", "--step", "--network", "--threads"});
  Spsa spsa{.threads = threads_in(arguments)};
  spsa.pairs = arguments.number("--pairs", 1, largest_number).value_or(spsa.pairs);
  if (const auto rate = arguments.number("--rate", 1, 1000)) spsa.final_rate = *rate / 1000.0;
  if (const auto step = arguments.number("--step", 10, 500)) spsa.step_factor = *step / 100.0;
  const search::SearchOptions options = self_play_in(arguments).options;
  const search::Limits clock = on_the_clock(clock_in(arguments));
  if (!search::tunables::adjustable)
    throw InputError("this build's numbers are constants; configure it with -DAJEEB_TUNING=ON");

  const auto play = [&](const Spsa::Values& first, const Spsa::Values& second, std::uint64_t seed) {
    return play_pair({.network = options.network, .tunables = first},
                     {.network = options.network, .tunables = second}, clock, seed);
  };
  const Spsa::Values values = spsa.run(path_in(arguments, "file"), play, std::cout);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const search::tunables::Declaration& tunable = search::tunables::declarations[i];
    std::cout << "AJEEB_TUNABLE(" << tunable.name << ", " << values[i] << ", " << tunable.least
              << ", " << tunable.most << ")\n";
  }
}

void run(Words words) {
  const std::string command = words.empty() ? "" : words.front();
  if (std::any_of(words.begin(), words.end(),
                  [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    std::cout << usage;
    return;
  }
  if (command == "generation") return run_generations(words.subspan(1));
  if (command == "generate") return generate(words.subspan(1));
  if (command == "import") return import_games(words.subspan(1));
  if (command == "policy") return learn_policy(words.subspan(1));
  if (command == "spsa") return run_spsa(words.subspan(1));
  if (command == "network" || command == "tune" || command == "wdl")
    return learn(command, words.subspan(1));
  throw UsageError(
      "the command is generation, generate, import, network, tune, wdl, policy or spsa, not " +
      text::quote(command));
}

}  // namespace
}  // namespace ajeeb::train

int main(int argc, char** argv) {
  return ajeeb::exit_status_of("ajeeb-train", [&] {
    ajeeb::train::run(std::vector<std::string>(argv + 1, argv + argc));
    return ajeeb::exit_done;
  });
}
