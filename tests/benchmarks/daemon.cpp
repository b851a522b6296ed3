// A daemon's memory, files and children must not grow with the games that it has played.

#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.hpp"
#include "tests/end_to_end/workload.hpp"

namespace ajeeb::benchmark {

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
