#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::benchmark {
namespace {

constexpr int timed_games = 5;
constexpr std::size_t timed_plies = 200;
constexpr std::chrono::seconds idling{10};

/// The clock keeps the bridge from taking the random games for analysis.
double round_trip_milliseconds(test::Program& engine, const std::string& position) {
  return 1000 * seconds_for([&] {
           engine.send(position + ";go wtime 60000 btime 60000 depth 1");
           engine.await("bestmove");
         });
}

/// The difference of two round trips holds the way to the engine too, so it overstates the delay of
/// `bestmove`.
void measure_delay(test::Program& bridged) {
  test::Program direct(test::engine);
  test::Rng rng(1);
  std::vector<double> added;
  for (int round = 0; round < timed_games; ++round) {
    const chess::Game game = test::random_game(rng, timed_plies);
    std::string position = "position startpos moves";
    for (const chess::Move move : game.moves()) {
      position += ' ' + to_uci(move, chess::Castling::orthodox);
      const double alone = round_trip_milliseconds(direct, position);
      added.push_back(round_trip_milliseconds(bridged, position) - alone);
    }
  }
  fmt::print(
      "bridge: adds {:.3f} ms at the median of {} moves, and {:.3f} ms at the 99th percentile\n",
      median(added), added.size(), quantile(added, 0.99));
}

void measure_idling() {
  const test::BridgeFixture fixture;
  const auto daemon = fixture.serve();
  test::Program attached(fixture.bridge());
  round_trip_milliseconds(attached, "position startpos moves e2e4");
  std::this_thread::sleep_for(std::chrono::seconds(2));

  const auto used = [&] {
    return 1000 * (test::processor_seconds(daemon->id()) + test::processor_seconds(attached.id()));
  };
  const double before = used();
  std::this_thread::sleep_for(idling);
  fmt::print("bridge: a daemon and a GUI's bridge use {:.3f} ms of CPU in {} s of idling\n",
             used() - before, idling.count());
}

}  // namespace

void bridge() {
  const test::BridgeFixture fixture;
  test::Program bridged(fixture.bridge());
  measure_delay(bridged);
  measure_idling();
}

}  // namespace ajeeb::benchmark
