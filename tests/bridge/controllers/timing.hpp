#pragma once

#include "bridge/controllers/firmware/servo_arm.hpp"
#include "bridge/controllers/firmware/simulated_arm.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::test {

/// Means, in simulated seconds from the order to an arm at rest.
struct MoveTimes {
  double until_clear = 0;  ///< The piece is down, and the claw lifted.
  double until_home = 0;
};

/// Over the quiet moves of seeded random games, through the driver and the firmware's core.
inline MoveTimes time_quiet_moves(const calibration::Calibration& calibration, int moves) {
  struct ThrowingObserver final : robot::Observer {
    void tell(const std::string& message) override { throw std::runtime_error(message); }
    void on_change() override {}
    void save(OnSaved on_saved) override { on_saved(std::nullopt); }
  } observer;
  ManualClock clock;
  const calibration::Workspace workspace(calibration);
  robot::BoardRecord record;
  controllers::SimulatedArm simulated(
      clock,
      {workspace, record.believed, 1, [&](const std::string& mishap) { observer.tell(mishap); }});
  controllers::ServoArm driver(
      clock,
      {[&](platform::ByteReceiver receiver) { return simulated.connect(std::move(receiver)); },
       workspace},
      {record, observer, [] {}});
  const auto seconds_until_ready = [&] {
    int frames = 0;
    for (; !driver.get_ready(); ++frames)
      clock.pass(platform::Milliseconds(firmware::frame_milliseconds));
    return frames * firmware::frame_milliseconds / 1000.0;
  };
  driver.connect();
  seconds_until_ready();

  MoveTimes times;
  Rng rng(5);
  for (int timed = 0; timed < moves;) {
    const chess::Position position = random_game(rng, rng.below(80)).position();
    if (position.legal_moves().empty()) continue;
    const chess::Move move = position.legal_moves()[rng.below(position.legal_moves().size())];
    if (position.is_capture(move) || move.kind() != chess::Move::Kind::normal) continue;
    simulated.board().arrange(position.placement());
    driver.carry({position.piece_on(move.from()), move.from(), move.to()});
    const double carrying = seconds_until_ready();
    driver.park();
    times.until_clear += carrying / moves;
    times.until_home += (carrying + seconds_until_ready()) / moves;
    ++timed;
  }
  return times;
}

}  // namespace ajeeb::test
