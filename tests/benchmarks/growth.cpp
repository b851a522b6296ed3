// What must not grow faster than its input, or at all.

#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/workload.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::benchmark {
namespace {

using test::Words;
using test::operator+;

struct Input {
  std::string name;
  std::size_t usual;
  std::function<std::string(std::size_t count)> contents;
  std::function<Words(const test::BridgeFixture&, const std::string& file, std::size_t count)>
      command;
};

std::string repeated(const std::string& text, std::size_t times) {
  return text::join(Words(times, text), "");
}

std::string moves_of(std::size_t plies) {
  for (test::Rng rng(1);;) {
    const chess::Game game = test::random_game(rng, plies);
    if (game.moves().size() < plies) continue;
    std::string moves;
    for (std::size_t ply = 0; ply < plies; ++ply)
      moves += to_san(game.positions()[ply], game.moves()[ply]) + " {[%clk 0:03:00]} ";
    return moves;
  }
}

std::vector<Input> inputs() {
  const auto replay = [](const test::BridgeFixture& fixture, const std::string& file, std::size_t) {
    return fixture.bridge({"replay", file});
  };
  const auto replay_last = [](const test::BridgeFixture& fixture, const std::string& file,
                              std::size_t count) {
    return fixture.bridge({"replay", file, "--port", "none", "--index", std::to_string(count)});
  };
  return {
      {"PGN, games", 5000,
       [](std::size_t count) {
         return repeated("[White \"R\xE9ti\"]\r\n\r\n" + moves_of(80) + "*\r\n\r\n", count);
       },
       replay_last},
      {"PDN, games", 5000,
       [](std::size_t count) {
         return repeated("[Event \"a\"]\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 *\n", count);
       },
       replay_last},
      {"PGN, plies replayed on the arm", 80, moves_of, replay},
      {"PGN, plies of a shuffle replayed on the arm", 2500,
       [](std::size_t count) { return repeated("Nf3 Nf6 Ng1 Ng8 ", count / 4); }, replay},
      {"PGN, variations 50 deep", 500,
       [](std::size_t count) {
         return "1. e4 " + repeated(repeated("(1. d4 {a} ", 50) + repeated(")", 50), count);
       },
       replay},
      {"EPD, lines", 10'000,
       [](std::size_t count) { return repeated(test::kiwipete + std::string(" ;D1 48\n"), count); },
       [](const test::BridgeFixture&, const std::string& file, std::size_t) {
         return test::engine + Words{"perft", "--suite", file};
       }},
      {"calibration, lines of comment", 1000,
       [](std::size_t count) {
         return repeated("// measured again by hand\n", count) + test::even_table();
       },
       [](const test::BridgeFixture& fixture, const std::string& file, std::size_t) {
         return fixture.bridge({"calibrate", "check", file});
       }},
      {"configuration, options", 1000,
       [](std::size_t count) { return repeated("option = Hash=16\n", count); },
       [](const test::BridgeFixture& fixture, const std::string& file, std::size_t) {
         return fixture.bridge({"status", "--config", file});
       }}};
}

/// The median of five runs.
std::string cost_of(const Input& input, std::size_t count) {
  const test::TempFolder folder;
  const std::string file = folder.write("input", input.contents(count));
  std::vector<double> seconds;
  std::vector<double> kilobytes;
  while (seconds.size() < 5) {
    const test::BridgeFixture fixture;
    seconds.push_back(seconds_for([&] {
      const test::Outcome outcome =
          test::run(Words{"/usr/bin/time", "--format=%M"} + input.command(fixture, file, count));
      if (outcome.status != 0) throw std::runtime_error(outcome.errors);
      kilobytes.push_back(std::stod(test::last_line(outcome.errors)));
    }));
  }
  return fmt::format("{} ({} kB) in {:.0f} ms and {:.1f} MB", count,
                     std::filesystem::file_size(file) / 1000, 1000 * median(seconds),
                     median(kilobytes) / 1024);
}

}  // namespace

void files() {
  for (const Input& input : inputs())
    fmt::print("files: {}: {}; {}\n", input.name, cost_of(input, input.usual),
               cost_of(input, 10 * input.usual));
}

void daemon() {
  constexpr int games_a_reading = 10 * test::Workload::round;
  test::Workload workload;
  for (int played = games_a_reading; played < 1000 + 2 * games_a_reading;
       played += games_a_reading) {
    workload.play(games_a_reading);
    const test::ResourceUsage held = workload.resource_usage();
    fmt::print("daemon: after {} games ({} kept): {} kB, {} open files, {} children\n", played,
               workload.games_kept(), held.resident_kilobytes, held.open_files, held.children);
  }
}

}  // namespace ajeeb::benchmark
