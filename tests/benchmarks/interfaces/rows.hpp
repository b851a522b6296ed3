// The `interfaces` benchmark times each feature through each way that users reach it, at a usual
// size and at ten times that.
#pragma once

#include <functional>

#include "tests/benchmarks/peer_program.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"

namespace ajeeb::benchmark::interfaces {

using test::Words;
using test::operator+;

struct Cost {
  double seconds = 0;
  double kilobytes = 0;  ///< The memory of the program that does the work.
};

/// Does the work once, on an input of the given size.
using Measure = std::function<Cost(std::size_t size)>;

struct Row {
  std::string feature;  ///< "{}" stands for the size.
  std::size_t usual_size;
  Measure measure;
  Measure peer = nullptr;  ///< Another program that does the same work, if there is one.
};

[[nodiscard]] std::vector<Row> command_rows();
/// `bridged` puts the bridge and its simulated arm between the GUI and the engine.
[[nodiscard]] std::vector<Row> uci_rows(bool bridged);
[[nodiscard]] std::vector<Row> console_rows();
[[nodiscard]] std::vector<Row> page_rows();

/// Runs a whole command, which must succeed.
[[nodiscard]] Cost cost_of(const Words& command, const std::string& input = "");
/// The time that pgn-extract takes to find the last of `count` games.
[[nodiscard]] Cost pgn_extract_finds_last(std::size_t count);

}  // namespace ajeeb::benchmark::interfaces
