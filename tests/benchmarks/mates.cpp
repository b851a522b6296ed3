#include <fmt/core.h>

#include <cstdlib>

#include "engine/chess/epd.hpp"
#include "engine/text/text_file.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {
namespace {

struct MateProblem {
  std::string fen;
  int moves;
};

std::vector<MateProblem> read_mate_problems() {
  const char* const file = std::getenv("AJEEB_PROBLEMS");
  if (file == nullptr)
    throw std::runtime_error("set AJEEB_PROBLEMS to an EPD file whose lines have 'dm N;'");
  std::vector<MateProblem> problems;
  chess::read_epd(text::read_file(file, 64), chess::Castling::orthodox,
                  [&](const chess::EpdLine& line) {
                    for (const std::string_view operation : line.operations) {
                      if (operation.starts_with("dm "))
                        problems.push_back(
                            {to_fen(line.position), std::stoi(std::string(operation.substr(3)))});
                    }
                  });
  return problems;
}

/// Whether the engine's last report is a mate that is short enough.
bool solves(test::Program& engine, const MateProblem& problem, int milliseconds) {
  engine.send("ucinewgame;isready");
  engine.await("readyok");
  engine.send(fmt::format("position fen {};go mate {} movetime {}", problem.fen, problem.moves,
                          milliseconds));
  const std::string output = engine.read_through("bestmove");
  text::Words score(std::string_view(output).substr(output.rfind(" score ") + 7));
  if (score.next() != "mate") return false;
  const std::int64_t moves = text::to_integer(score.next()).value();
  return moves > 0 && moves <= problem.moves;
}

}  // namespace

void mates() {
  const std::string stockfish = peer_program("stockfish");
  const int milliseconds = setting("AJEEB_MOVETIME", 500);
  test::Program ours(test::engine);
  test::Program theirs({stockfish});
  const std::vector<MateProblem> problems = read_mate_problems();
  int by_us = 0;
  int by_them = 0;
  int only_by_them = 0;
  for (const MateProblem& problem : problems) {
    const bool we_solve = solves(ours, problem, milliseconds);
    const bool they_solve = solves(theirs, problem, milliseconds);
    by_us += we_solve ? 1 : 0;
    by_them += they_solve ? 1 : 0;
    only_by_them += they_solve && !we_solve ? 1 : 0;
  }
  fmt::print(
      "mates: of {} problems at {} ms, ajeeb solves {}, and stockfish {} ({} of them alone)\n",
      problems.size(), milliseconds, by_us, by_them, only_by_them);
}

}  // namespace ajeeb::benchmark
