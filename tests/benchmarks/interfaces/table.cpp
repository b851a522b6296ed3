#include <fmt/format.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/interfaces/inputs.hpp"
#include "tests/benchmarks/interfaces/rows.hpp"

namespace ajeeb::benchmark {
namespace interfaces {
namespace {

constexpr int runs = 3;

struct Timing {
  double milliseconds;
  double megabytes;
  double share_of_peer;  ///< 0 if there is no peer.
};

/// The medians of runs that take turns with the peer's.
Timing time_row(const Row& row, std::size_t size) {
  std::vector<double> seconds;
  std::vector<double> kilobytes;
  std::vector<double> shares;
  for (int run = 0; run < runs; ++run) {
    const Cost cost = row.measure(size);
    seconds.push_back(cost.seconds);
    kilobytes.push_back(cost.kilobytes);
    shares.push_back(row.peer ? cost.seconds / row.peer(size).seconds : 0);
  }
  return {1000 * median(seconds), median(kilobytes) / 1024, median(shares)};
}

void print_rows(std::string_view interface, const std::vector<Row>& rows) {
  const char* const wanted = std::getenv("AJEEB_ROWS");
  for (const Row& row : rows) {
    const std::string name =
        fmt::format("{} | {}", interface, fmt::format(fmt::runtime(row.feature), row.usual_size));
    if (wanted != nullptr && name.find(wanted) == std::string::npos) continue;
    const Timing usual = time_row(row, row.usual_size);
    const Timing large = time_row(row, 10 * row.usual_size);
    fmt::print(
        "| {} | {:.0f} | {:.0f} | {:.1f} | {:.0f}, {:.0f} | {} |\n", name, usual.milliseconds,
        large.milliseconds, large.milliseconds / usual.milliseconds, usual.megabytes,
        large.megabytes,
        row.peer ? fmt::format("{:.2f}, {:.2f}", usual.share_of_peer, large.share_of_peer) : "");
  }
}

}  // namespace

Cost cost_of(const Words& command, const std::string& input) {
  test::Outcome outcome{};
  const double seconds = seconds_for([&] {
    outcome = test::run(Words{"/usr/bin/time", "--format=%M"} + command, input);
  });
  if (outcome.status != 0) throw std::runtime_error(outcome.errors);
  return {seconds, std::stod(test::last_line(outcome.errors))};
}

Cost pgn_extract_finds_last(std::size_t count) {
  const test::TempFolder folder;
  return cost_of({peer_program("pgn-extract"), "--quiet", "--selectonly", std::to_string(count),
                  folder.write("games.pgn", pgn_of_games(count))});
}

}  // namespace interfaces

void all_interfaces() {
  using namespace interfaces;
  fmt::print(
      "| Interface | Work, at the usual size | Usual, ms | Ten times, ms | Growth | MB | Share of "
      "the peer's time |\n|---|---|---|---|---|---|---|\n");
  print_rows("Command", command_rows());
  print_rows("UCI", uci_rows(false));
  print_rows("Bridged UCI", uci_rows(true));
  print_rows("Console", console_rows());
  print_rows("Page", page_rows());
}

}  // namespace ajeeb::benchmark
