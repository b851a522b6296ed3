// Gantries whose firmware is not stock GRBL, or whose axes do not run from minus their travel to 0.

#include "bridge/controllers/grbl/simulated_grbl.hpp"
#include "bridge/controllers/grbl/travel.hpp"
#include "tests/bridge/robot/keeper_fixture.hpp"
#include "tests/bridge/robot/true_robot.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::controllers::grbl {
namespace {

using calibration::JointLimit;
using calibration::Pose;
using test::has;
using Firmware = SimulatedGrbl::Firmware;

/// As $23 has it.
constexpr int x_and_y_home_downwards = 3;

/// The same board, on a machine whose X and Y run from 0 to their travel.
calibration::Calibration on_positive_axes(const std::string& robot) {
  calibration::Calibration values = test::taught_draft(robot).values;
  const auto shift = [&](Pose& pose) {
    pose[0] += values.sizes.travel_x;
    pose[1] += values.sizes.travel_y;
  };
  shift(values.rest);
  std::ranges::for_each(values.squares.values, shift);
  for (std::vector<Pose>& slots : values.slots.values) std::ranges::for_each(slots, shift);
  values.limits = {JointLimit{0, values.sizes.travel_x}, JointLimit{0, values.sizes.travel_y}};
  return values;
}

Firmware each_positive_firmware() {
  return GENERATE(Firmware::grbl_forced_origin, Firmware::grbl_hal, Firmware::fluid_nc);
}

TEST_CASE("A gantry whose axes are positive captures and recovers from a soft limit") {
  test::KeeperFixture table(on_positive_axes(GENERATE("gantry", "under-board")));
  auto& grbl = dynamic_cast<SimulatedGrbl&>(table.arm);
  grbl.install(each_positive_firmware(), x_and_y_home_downwards);
  table.show("e4 d5");
  table.finish();
  table.cable.interject("G1 X-1 F100\n");
  table.finish();
  table.show("e4 d5 exd5");
  table.finish();
  CHECK(table.board() == "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR");
  CHECK(table.mishaps.empty());
}

TEST_CASE("A gantry is not moved by a calibration for another range than it has") {
  const bool is_taught_positive = GENERATE(false, true);
  test::KeeperFixture table(is_taught_positive ? on_positive_axes("gantry")
                                               : test::taught_draft("gantry").values);
  dynamic_cast<SimulatedGrbl&>(table.arm).install(
      is_taught_positive ? Firmware::grbl : Firmware::grbl_forced_origin, x_and_y_home_downwards);
  std::string sent;
  table.cable.noise_to_arm = [&](const std::string& bytes) {
    sent += bytes;
    return bytes;
  };
  table.show("e4");
  table.finish();
  table.keeper->resume();
  table.finish();
  CHECK(table.activity() == "halted");
  CHECK_THAT(table.keeper->message(),
             has(is_taught_positive ? "x axis runs from -500 to 0" : "x axis runs from 0 to 500"));
  CHECK_THAT(sent, has("$H") && !has("G1"));
}

// The homed positions follow limits.c of GRBL and Homing.cpp of FluidNC.
TEST_CASE("An axis's range is learnt from its homed position and keeps clear of its switches") {
  const calibration::Calibration values = test::taught_draft("gantry").values;
  const auto learn = [&](int directions, std::optional<double> pull_off, double homed) {
    Settings settings = {{23, directions}, {130, 500}, {131, 350}, {132, 100}};
    if (pull_off) settings[27] = *pull_off;
    return MachineTravel(settings, {homed}).limits_for(values)[0];
  };
  CHECK(learn(0, 2, -2) == JointLimit{-498, -2});
  CHECK(learn(1, 2, -498) == JointLimit{-498, -2});
  CHECK(learn(0, 2, 0) == JointLimit{-496, 0});
  CHECK(learn(1, 2, 0) == JointLimit{0, 496});
  CHECK(learn(0, std::nullopt, 500) == JointLimit{0, 500});
  CHECK(learn(1, std::nullopt, -150) == JointLimit{-150, 350});
}

TEST_CASE("The greeting and the states of grblHAL are understood") {
  using State = Report::State;
  const auto state_of = [](const std::string& state) {
    return parse_report("<" + state + "|MPos:1.000,2.000,3.000|Bf:100,1023|FS:0,0>").value().state;
  };
  CHECK(is_welcome("GrblHAL 1.1f ['$' or '$HELP' for help]"));
  CHECK(state_of("Alarm:11") == State::alarm);
  CHECK(state_of("Run:1") == State::slowing);
  CHECK(state_of("Run:2") == State::moving);
  CHECK(state_of("Tool") == State::held);
  CHECK_FALSE(parse_report("<Hold:7|MPos:0,0,0>"));
}

}  // namespace
}  // namespace ajeeb::controllers::grbl
