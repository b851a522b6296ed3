#include <fmt/core.h>

#include "calibration/file/reader.hpp"
#include "tests/benchmarks/benchmarks.hpp"
#include "tests/benchmarks/match.hpp"
#include "tests/bridge/controllers/timing.hpp"
#include "tests/bridge/host/fault_game.hpp"
#include "tests/bridge/robot/judged_game.hpp"
#include "tests/calibration/arms.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::benchmark {
namespace {

test::FitError worst_of_all_ways(const calibration::SquarePoses& table) {
  test::FitError worst;
  for (int way = 0; way < 64; ++way) {
    const test::FitError error = test::fit_error(table, test::nine_squares(way));
    worst = {std::max(worst.rms, error.rms), std::max(worst.worst, error.worst)};
  }
  return worst;
}

}  // namespace

void arm() {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty())
    throw std::runtime_error("arm/controlMovements.json is not under AJEEB_TEST_DATA");
  const calibration::Calibration real = calibration::load(file);
  const test::FitError error = worst_of_all_ways(real.squares);
  fmt::print("arm: a fit of the real table is within {:.2f} degrees RMS, and {:.2f} at worst\n",
             error.rms, error.worst);
  double worst = 0;
  for (const test::TwoLinkArm& other : test::other_arms)
    worst = std::max(worst, worst_of_all_ways(other.table()).worst);
  fmt::print("arm: a fit of {} other arms is within {:.2f} degrees at worst\n",
             test::other_arms.size(), worst);
  const test::MoveTimes times = test::time_quiet_moves(real, 2000);
  fmt::print("arm: the mean quiet move takes {:.2f} s, or {:.2f} s with the way to the rest pose\n",
             times.until_clear, times.until_home);
}

void robots() {
  const int games = setting("AJEEB_GAMES", 100);
  for (const std::string name : test::true_robot_names) {
    const test::TrueRobot robot(name);
    for (const test::Noise noise : {test::Noise::bounded, test::Noise::gaussian}) {
      int clean = 0;
      for (int seed = 1; seed <= games; ++seed) {
        try {
          clean += static_cast<int>(
              play_judged_game(robot, teach(robot, noise, static_cast<unsigned>(seed)))
                  .faults.empty());
        } catch (const std::runtime_error& warning) {
          fmt::print("robots: a lesson warns: {}\n", warning.what());
        }
      }
      fmt::print("robots: {}, {} noise: {} of {} games have no fault\n", name,
                 noise == test::Noise::bounded ? "bounded" : "Gaussian", clean, games);
    }
    fmt::print("robots: {}: {:.1f} s for each piece that is gripped\n", name,
               play_judged_game(robot, test::taught_draft(name)).seconds_a_transfer);
  }
}

void faults() {
  constexpr int turns = 60;
  const int first = setting("AJEEB_SEED", 0);
  const int games = setting("AJEEB_GAMES", 1000);
  test::Tally tally;
  for (int seed = first; seed < first + games; ++seed)
    test::play_fault_game(
        test::true_robot_names.at(static_cast<std::size_t>(seed) % test::true_robot_names.size()),
        static_cast<unsigned>(seed), turns, tally);
  fmt::print("faults: {} games ended with the right board, and lost no game\n", games);
  for (const auto& [what, count] : tally) fmt::print("  {}: {}\n", what, count);
}

}  // namespace ajeeb::benchmark
