#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {
namespace {

double plies_a_second(std::string_view fen) {
  test::Program engine(test::engine);
  engine.send(
      fmt::format("setoption name Evaluator value rollout;setoption name Cautiousness value "
                  "100000;position fen {};isready",
                  fen));
  engine.await("readyok");
  std::string output;
  const double seconds = seconds_for([&] {
    engine.send("go");
    output = engine.read_through("bestmove");
  });
  return std::stod(test::word_after(output, " nodes ")) / seconds;
}

}  // namespace

void rollout() {
  constexpr int rounds = 5;
  const std::string stockfish = peer_program("stockfish");

  std::vector<double> theirs;
  std::vector<double> from_start;
  std::vector<double> from_kiwipete;
  for (int round = 0; round < rounds; ++round) {
    theirs.push_back(std::stod(test::word_after(test::run({stockfish, "bench"}).errors, ":")));
    from_start.push_back(plies_a_second(chess::initial_fen));
    from_kiwipete.push_back(plies_a_second(test::kiwipete));
  }
  for (const auto& [name, ours] : {std::pair("start position", median(from_start)),
                                   std::pair("Kiwipete", median(from_kiwipete))}) {
    fmt::print(
        "rollout, {}: {:.2f} M plies/s, stockfish bench {:.2f} M nodes/s (medians): {:.1f} times "
        "as many\n",
        name, ours / 1e6, median(theirs) / 1e6, ours / median(theirs));
  }
}

}  // namespace ajeeb::benchmark
