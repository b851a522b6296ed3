#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {
namespace {

constexpr int runs = 3;

struct Case {
  std::string_view name;
  std::string_view fen;
  int depth;
  std::string_view leaves;
  std::string_view variant = "chess";
};

/// From `go perft` to the count, so that starting up is left out.
double time_perft(const test::Words& engine, const Case& perft) {
  test::Program program(engine);
  if (perft.variant != "chess")
    program.send(fmt::format("setoption name UCI_Variant value {}", perft.variant));
  program.send(fmt::format("position fen {};isready", perft.fen));
  program.await("readyok");
  return seconds_for([&] {
    program.send(fmt::format("go perft {}", perft.depth));
    const std::string leaves = test::word_after(program.await("Nodes searched"), ":");
    if (leaves != perft.leaves)
      throw std::runtime_error(
          fmt::format("{} counts {}, not {}", engine[0], leaves, perft.leaves));
  });
}

double time_plain_perft(const Case& perft) {
  const std::string output = test::run({test::engine[0], "perft", std::to_string(perft.depth),
                                        "--plain", "--fen", std::string(perft.fen)})
                                 .output;
  if (test::word_after(output, "searched:") != perft.leaves)
    throw std::runtime_error("the plain generator's count is wrong:\n" + output);
  return std::stod(test::word_after(output, "Time:"));
}

const Case chess_start{"start position", chess::initial_fen, 7, "3195901860"};

// Nothing was tuned on these two, which have many promotions and checks.
const Case promotions{"promotions", "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 7, "1482218224"};
const Case open_middlegame{"open middlegame",
                           "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 6,
                           "3048196529"};

}  // namespace

void checkers_perft() {
  const Case checkers{"checkers", "B:W21-32:B1-12", 12, "388623673", "checkers"};
  const auto rate = [](const test::Words& engine, const Case& perft) {
    return std::stod(std::string(perft.leaves)) / 1e6 / time_perft(engine, perft);
  };
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int run = 1; run <= runs; ++run) {
    ours.push_back(rate(test::engine, checkers));
    theirs.push_back(rate({peer_program("stockfish")}, chess_start));
  }
  fmt::print(
      "checkers: perft 12 counts {:.0f} million leaves a second, and stockfish {:.0f} in chess "
      "(medians): {:.2f} times\n",
      median(ours), median(theirs), median(ours) / median(theirs));
}

void perft() {
  const std::string stockfish = peer_program("stockfish");
  for (const Case& perft : {chess_start, Case{"Kiwipete", test::kiwipete, 6, "8031647685"},
                            promotions, open_middlegame}) {
    std::vector<double> ours;
    std::vector<double> plain;
    std::vector<double> theirs;
    for (int run = 1; run <= runs; ++run) {
      ours.push_back(time_perft(test::engine, perft));
      plain.push_back(time_plain_perft(perft));
      theirs.push_back(time_perft({stockfish}, perft));
      fmt::print("  run {}: ajeeb {:.2f} s, plain {:.2f} s, stockfish {:.2f} s\n", run, ours.back(),
                 plain.back(), theirs.back());
    }
    fmt::print("perft {}, {}: {:.2f} times as fast as stockfish, and plain {:.2f} (medians)\n",
               perft.depth, perft.name, median(theirs) / median(ours),
               median(theirs) / median(plain));
  }
}

}  // namespace ajeeb::benchmark
