#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/interfaces/inputs.hpp"
#include "tests/benchmarks/interfaces/rows.hpp"

namespace ajeeb::benchmark::interfaces {
namespace {

/// What a GUI does: it sets the options, and then sends each request and waits for its answer.
struct Conversation {
  std::string feature;
  std::size_t usual_size;
  Words options;  ///< Each is "NAME value VALUE".
  std::function<Words(std::size_t size)> requests;
  bool stockfish_can = false;
  std::string answer = "bestmove";

  [[nodiscard]] Cost hold(const Words& command, std::size_t size) const {
    test::Program program(command);
    program.send("uci");
    for (const std::string& option : options) program.send("setoption name " + option);
    program.send("isready");
    program.await("readyok");
    const Words lines = requests(size);
    const double seconds = seconds_for([&] {
      for (const std::string& line : lines) {
        program.send(line);
        program.await(answer);
      }
    });
    return {seconds, static_cast<double>(test::resident_kilobytes(program.id()))};
  }
};

auto in_middlegames(const std::string& go) {
  return [go](std::size_t count) {
    Words lines = middlegames(count);
    for (std::string& line : lines) line = fmt::format("position fen {};{}", line, go);
    return lines;
  };
}

/// Searches from the start position, with the size as the number of nodes.
Words search_nodes(std::size_t nodes) {
  return {fmt::format("position startpos;go nodes {}", nodes)};
}

Words search_along_a_game(std::size_t plies) {
  Words lines;
  std::string position = "position startpos moves";
  for (const std::string& move : moves_of_a_game(plies)) {
    position += ' ' + move;
    lines.push_back(position + ";go wtime 600000 btime 600000 nodes 2000");
  }
  return lines;
}

Words resize_table(std::size_t megabytes) {
  return {fmt::format("setoption name Hash value {};ucinewgame;isready", megabytes)};
}

std::vector<Conversation> conversations() {
  const auto checkers_perft = [](std::size_t count) {
    return Words(count, "position startpos;go perft 10");
  };
  const Words checkers = {"UCI_Variant value checkers"};
  const Words level = {"UCI_LimitStrength value true", "UCI_Elo value 1500"};
  return {{"Search {} nodes", 200'000, {}, search_nodes, true},
          {"Search {} nodes for five lines", 200'000, {"MultiPV value 5"}, search_nodes, true},
          {"Play {} half-moves at 2,000 nodes", 100, {}, search_along_a_game, true},
          {"Perft 4 of {} positions", 30, {}, in_middlegames("go perft 4"), true, "Nodes searched"},
          {"Set `Hash` to {}", 64, {}, resize_table, true, "readyok"},
          {"Look for a mate in 3 in {} positions", 10, {}, in_middlegames("go mate 3")},
          {"Move at level 1500 in {} positions", 100, level, in_middlegames("go movetime 1000")},
          {"Search {} nodes as `king-defense`",
           200'000,
           {"Evaluator value king-defense"},
           search_nodes},
          {"Move as `rollout` in {} positions",
           10,
           {"Evaluator value rollout"},
           in_middlegames("go movetime 1000")},
          {"Search {} nodes as `hidden-value`",
           200'000,
           {"Evaluator value hidden-value"},
           search_nodes},
          {"Search {} nodes of checkers", 200'000, checkers, search_nodes},
          {"Perft 10 of checkers, {} times", 2, checkers, checkers_perft, false, "Nodes searched"}};
}

}  // namespace

std::vector<Row> uci_rows(bool bridged) {
  std::vector<Row> rows;
  for (const Conversation& each : conversations()) {
    rows.push_back({each.feature, each.usual_size, [=](std::size_t size) {
                      const test::BridgeFixture fixture;
                      return each.hold(bridged ? fixture.bridge() : test::engine, size);
                    }});
    if (each.stockfish_can)
      rows.back().peer = [=](std::size_t size) {
        return each.hold({peer_program("stockfish")}, size);
      };
  }
  return rows;
}

}  // namespace ajeeb::benchmark::interfaces
