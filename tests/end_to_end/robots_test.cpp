// Each kind of robot on a port, and the doctor.

#include "calibration/file/writer.hpp"
#include "calibration/mechanisms/table.hpp"
#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/robot_on_port.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

void check_replay(const std::string& name, const std::string& moves, const std::string& ending) {
  const BridgeFixture fixture;
  RobotOnPort robot(name, teach(TrueRobot(name), Noise::bounded, 1));
  const Outcome outcome = run(
      fixture.bridge(Words{"replay", fixture.files.write("game.pgn", moves)} + robot.options()));
  INFO(outcome.errors);
  CHECK(outcome.status == 0);
  const auto paused = robot.device().pause();
  CHECK(robot.judge().placement() == ending);
  INFO(robot.judge().faults());
  CHECK(robot.judge().faults().empty());
}

TEST_CASE("A game on six servos is read from the pins of the firmware image", "[slow]") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  check_replay("six-servo", eventful_game, eventful_ending);
}

TEST_CASE("A suction cup and both gantries capture through a port") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  check_replay(GENERATE("scara", "gantry", "under-board"), "e4 d5 exd5",
               "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("A stop resets a gantry that answers while it homes") {
  const BridgeFixture fixture;
  const PseudoTerminal port;
  Program stopper(fixture.bridge({"arm", "stop", "--port", port.port()}));
  // Like FluidNC, it reports the same state whatever feed holds it is sent.
  std::string heard;
  CHECK(eventually([&] {
    const std::string bytes = port.receive();
    heard += bytes;
    if (!bytes.empty()) port.send("<Home|MPos:0.000,0.000,0.000|FS:0,0>\r\n");
    return heard.find('\x18') != std::string::npos;
  }));
}

TEST_CASE("A lesson at the keyboard starts from a profile") {
  const BridgeFixture fixture;
  const std::string file = fixture.files / "arm.json";
  const auto teach = [&](const std::string& robot, const std::string& keys) {
    return run(fixture.bridge({"calibrate", "--out", file, "--robot", robot}), keys);
  };
  CHECK_THAT(teach("delta", "").errors, has("mearm") && has("under-board"));
  const Outcome outcome = teach("six-servo", "\n3y\n \nq");
  CHECK_THAT(outcome.output, has("base 90, shoulder 90, elbow 90, wrist 90, roll 90") &&
                                 has("The arm is stopped. Stand clear. Enter sends it to its rest "
                                     "pose, and then goes on"));
  CHECK_THAT(outcome.output, has("must be level with the surface"));
  CHECK_THAT(contents_of(file), has(R"("rest": [90, 90, 90, 100, 90])"));
  CHECK_THAT(teach("gantry", "").errors, has("another kind of robot"));
}

TEST_CASE("A calibration that names an unknown controller is refused by every command") {
  const BridgeFixture fixture;
  calibration::Draft draft = taught_draft("gantry");
  draft.values.controller = "marlin";
  const std::string file = fixture.files.write("marlin.json", to_json(draft));
  for (const Words& command :
       {Words{"calibrate", "check", file}, Words{"play", "--calibration", file},
        Words{"doctor", "--calibration", file}}) {
    const Outcome outcome = run(fixture.bridge(command));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.output + outcome.errors, has("unknown controller 'marlin'"));
  }
}

TEST_CASE("The doctor passes a set-up that works") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  const BridgeFixture fixture;
  const std::string name = GENERATE("six-servo", "gantry");
  RobotOnPort robot(name, taught_draft(name), [] { FAIL_CHECK("the robot has moved"); });
  const Outcome outcome = run(fixture.bridge(Words{"doctor"} + robot.options()));
  CHECK(outcome.status == 0);
  CHECK_THAT(
      outcome.output,
      has("Ports: ") && has("Cameras: ") && has("Engine: OK. Ajeeb") && !has("FAULT") &&
          has(name == "gantry" ? "its settings suit" : "firmware answers, and is up to date"));
}

TEST_CASE("The doctor names each fault with its remedy") {
  const BridgeFixture fixture;
  const auto doctor = [&](const Words& options) {
    const Outcome outcome = run(fixture.bridge(Words{"doctor"} + options));
    CHECK(outcome.status == 1);
    return outcome.output;
  };
  CHECK_THAT(doctor({"--port", fixture.files / "ttyABSENT", "--engine", "/bin/true"}),
             has("Calibration: FAULT. A real robot needs a calibration. Teach it") &&
                 has("Is it plugged in?") && has("Name a UCI engine with --engine"));
  const PseudoTerminal silent;
  CHECK_THAT(doctor({"--port", silent.port(), "--calibration", "default"}),
             has("Nothing answers") && has("runs Ajeeb's firmware"));

  RobotOnPort gantry("gantry", taught_draft("gantry"));
  CHECK_THAT(doctor({"--port", gantry.device().port(), "--calibration", "default"}),
             has("This board runs GRBL"));
  calibration::Draft longer = taught_draft("gantry");
  longer.values.sizes.travel_y = 900;
  CHECK_THAT(doctor({"--port", gantry.device().port(), "--calibration",
                     fixture.files.write("long.json", to_json(longer))}),
             has("GRBL's $131 is 350"));
  CHECK_THAT(doctor(gantry.options() + Words{"--sensor", "reed"}),
             has("GRBL cannot read a reed board"));
}

}  // namespace
}  // namespace ajeeb::test
