#include "tests/benchmarks/interfaces/inputs.hpp"
#include "tests/benchmarks/interfaces/rows.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::benchmark::interfaces {
namespace {

using Contents = std::function<std::string(std::size_t size)>;

/// Runs a command of the bridge, in which FILE stands for a file and SIZE for the size.
Measure bridge_reads(const Contents& contents, const Words& words) {
  return [=](std::size_t size) {
    const test::BridgeFixture fixture;
    Words command = words;
    std::ranges::replace(command, std::string("FILE"), fixture.files.write("file", contents(size)));
    std::ranges::replace(command, std::string("SIZE"), std::to_string(size));
    return cost_of(fixture.bridge(command));
  };
}

std::string pdn_of_games(std::size_t count) {
  return repeated("[Event \"a\"]\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 *\n", count);
}

std::string shuffle(std::size_t plies) { return repeated("Nf3 Nf6 Ng1 Ng8 ", plies / 4); }

std::string deep_variations(std::size_t count) {
  return "1. e4 " + repeated(repeated("(1. d4 {a} ", 50) + repeated(")", 50), count);
}

std::string commented_calibration(std::size_t lines) {
  return repeated("// measured again by hand\n", lines) + test::even_table();
}

std::string configuration(std::size_t lines) { return repeated("option = Hash=16\n", lines); }

Cost check_perft_suite(std::size_t lines) {
  const test::TempFolder folder;
  const std::string suite = repeated(test::kiwipete + std::string(" ;D1 48\n"), lines);
  return cost_of(test::engine + Words{"perft", "--suite", folder.write("suite.epd", suite)});
}

Cost make_openings(std::size_t count) {
  return cost_of(test::engine + Words{"genfens", std::to_string(count), "seed", "1"});
}

Cost list_past_games(std::size_t count) {
  const test::BridgeFixture fixture;
  keep_games(fixture, count);
  return cost_of(fixture.bridge({"games"}));
}

}  // namespace

std::vector<Row> command_rows() {
  const Words replay = {"replay", "FILE"};
  const Words replay_last = replay + Words{"--port", "none", "--index", "SIZE"};
  return {{"Replay the last of {} games of PGN", 5000, bridge_reads(pgn_of_games, replay_last),
           pgn_extract_finds_last},
          {"Replay the last of {} games of PDN", 5000, bridge_reads(pdn_of_games, replay_last)},
          {"Replay {} half-moves on the arm", 100, bridge_reads(pgn_of_a_game, replay)},
          {"Replay {} half-moves back and forth", 2500, bridge_reads(shuffle, replay)},
          {"Read {} variations, each 50 deep", 500, bridge_reads(deep_variations, replay)},
          {"Review {} half-moves", 12, bridge_reads(pgn_of_a_game, {"review", "FILE"})},
          {"List {} past games", 200, list_past_games},
          {"Check a calibration with {} comments", 1000,
           bridge_reads(commented_calibration, {"calibrate", "check", "FILE"})},
          {"Read {} settings", 1000, bridge_reads(configuration, {"status", "--config", "FILE"})},
          {"Check {} lines of a perft suite", 10'000, check_perft_suite},
          {"Make {} openings", 100, make_openings}};
}

}  // namespace ajeeb::benchmark::interfaces
