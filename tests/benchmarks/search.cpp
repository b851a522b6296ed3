#include <fmt/core.h>

#include "engine/chess/epd.hpp"
#include "engine/text/encoding.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {

void threads() {
  constexpr int rounds = 7;
  std::vector<double> speedups;
  std::vector<double> greetings;
  double megabytes = 0;
  const auto nodes_in_a_second = [&](int count) {
    std::optional<test::Program> engine;
    greetings.push_back(1000 * seconds_for([&] {
                          engine.emplace(test::engine);
                          engine->send("uci");
                          engine->await("uciok");
                        }));
    engine->send(fmt::format("setoption name Threads value {};position fen {};go movetime 1000",
                             count, test::kiwipete));
    const double rate = std::stod(test::word_after(engine->read_through("bestmove"), " nps "));
    megabytes = std::stod(test::word_after(
                    test::contents_of(fmt::format("/proc/{}/status", engine->id())), "VmHWM:")) /
                1024;
    return rate;
  };
  for (int round = 0; round < rounds; ++round) {
    const double alone = nodes_in_a_second(1);
    speedups.push_back(nodes_in_a_second(2) / alone);
  }
  fmt::print(
      "threads: two search {:.2f} times the nodes of one (median), in {:.1f} MB with Hash 16\n",
      median(speedups), megabytes);
  fmt::print("threads: uciok comes {:.1f} ms after the start (median)\n", median(greetings));
}

void tactics() {
  const std::string file = test::outside_data("tactics/wac.epd");
  if (file.empty()) throw std::runtime_error("tactics/wac.epd is not under AJEEB_TEST_DATA");
  struct Problem {
    chess::Position position;
    std::string answers;
  };
  std::vector<Problem> problems;
  chess::read_epd(text::decode(test::contents_of(file)), chess::Castling::orthodox,
                  [&](const chess::EpdLine& line) {
                    for (const std::string_view operation : line.operations) {
                      if (operation.starts_with("bm "))
                        problems.push_back({line.position, std::string(operation.substr(3))});
                    }
                  });
  const search::Milliseconds time(setting("AJEEB_MOVETIME", 1000));

  const Estimate solved = average_over(static_cast<int>(problems.size()), [&](int number) {
    const Problem& problem = problems[static_cast<std::size_t>(number)];
    const chess::Move choice =
        Player("standard", {.move_time = time}, {}).choose(chess::Game(problem.position));
    for (text::Words best(problem.answers); !best.done();) {
      if (parse_move(problem.position, best.next()) == choice) return 1.0;
    }
    return 0.0;
  });
  fmt::print("tactics: {:.0f} of {} at {} ms a position\n",
             solved.mean * static_cast<double>(solved.games), solved.games, time.count());
}

}  // namespace ajeeb::benchmark
