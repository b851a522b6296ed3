#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <filesystem>
#include <regex>

#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

Outcome calibrate(const Words& words) { return run(Words{AJEEB_BRIDGE, "calibrate"} + words); }

/// Of an arm 6 squares behind the middle of the board: base is 180 plus the bearing, reach is 100
/// plus 8 for each square of distance, and height is 20.
const std::string nine_taught = R"({
  "A1": [159.8, 181.0, 20], "d1": [177.0, 176.1, 20], "h1": [200.2, 181.0, 20],
  "a5": [147.5, 152.2, 20], "e4": [184.4, 152.2, 20], "h4": [208.3, 159.1, 20],  // mine
  "a8": [125.5, 134.4, 20], "e8": [191.3, 120.4, 20], "h8": [234.5, 134.4, 20],
  "bins": {"black": [110, 150, 15]},
})";

TEST_CASE("fit completes a file that then passes and plays") {
  const BridgeFixture fixture;
  const std::string partial = fixture.files.write("nine.json", nine_taught);
  const Outcome unfit = calibrate({"check", partial});
  CHECK(unfit.status == 1);
  CHECK_THAT(unfit.errors, has("no angles for b1, c1, e1"));

  const std::string out = fixture.files.write("my arm.json", "earlier");
  CHECK(calibrate({"fit", partial, "--out", out}).status == 0);
  // c6 is 1.5 across and 4.5 ahead.
  CHECK_THAT(contents_of(out), has(R"("a1": [159.8, 181, 20])") && has(R"("c6": [161.6, 13)"));
  CHECK(contents_of(out + ".bak") == "earlier");
  CHECK(calibrate({"fit", out, "--out", out}).status == 0);
  CHECK(contents_of(out + ".bak") == "earlier");
  CHECK(contents_of(out + ".2.bak") == contents_of(out));

  const Outcome checked = calibrate({"check", out, "--svg", fixture.files / "map.svg"});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.output,
             has("55 of the 64 squares were computed and are unverified") &&
                 has("as on the reference arm: rest, open claw, closed claw, white bin."));
  CHECK_THAT(contents_of(fixture.files / "map.svg"), has("<svg") && has(">unverified<"));
  CHECK_THAT(run(fixture.bridge({"arm", "test", "C6", "--calibration", out})).output,
             has("c6, which is unverified"));
  CHECK(run(fixture.bridge({"replay", fixture.files.write("game.pgn", "1. e4 d5 2. exd5 *"),
                            "--calibration", out}))
            .status == 0);
}

TEST_CASE("calibrate names a wrong square and wrong usage") {
  const TempFolder files;
  const std::string wrong =
      files.write("wrong.json", replaced(nine_taught, "184.4, 152.2", "184.4, 182.2"));
  const Outcome outcome = calibrate({"fit", wrong, "--out", files / "out.json"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, has("line 3: e4: its reach angle is 182.2"));
  const std::string slip = files.write("slip.json", replaced(nine_taught, "177.0", "77.0"));
  CHECK(calibrate({"fit", slip, "--out", files / "out.json"}).errors ==
        slip + ": line 2: d1: its base angle is 77, but the other squares suggest about 177\n" +
            "The result does not pass the check, so " + files / "out.json" + " was not written.\n");
  CHECK_FALSE(std::filesystem::exists(files / "out.json"));

  CHECK(calibrate(
            {"fit", files.write("one.json", R"({"a1": [1, 2, 3]})"), "--out", files / "out.json"})
            .status == 1);
  CHECK(calibrate({"fit", wrong}).status == 2);
  CHECK(calibrate({"check"}).status == 2);
  CHECK(calibrate({"check", wrong, "--svg", wrong}).status == 2);
  CHECK(run({AJEEB_BRIDGE, "arm", "test", "i9"}).status == 2);
}

TEST_CASE("A fit that fails says so and changes no file") {
  const TempFolder files;
  const std::string out = files.write("arm.json", even_table());
  // With no rest pose given, pieces are carried at a height of 35.
  const std::string too_high =
      std::regex_replace(nine_taught, std::regex(", 20\\]"), std::string(", 40]"));
  const Outcome wrong = calibrate({"fit", files.write("high.json", too_high), "--out", out});
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.errors, has("not below the carrying height") && has("was not written"));

  const std::string without_claw =
      files.write("claw.json", replaced(nine_taught, "{", R"({"claw": {"open": 50},)"));
  CHECK(calibrate({"fit", without_claw, "--out", out}).status == 1);
  CHECK(calibrate({"fit", without_claw, "--out", files / "new.json"}).status == 0);

  // No file may grow, as on a full disk.
  CHECK(run({"/bin/sh", "-c", R"(trap '' XFSZ; ulimit -f 0; exec "$@")", "sh", AJEEB_BRIDGE,
             "calibrate", "fit", files.write("nine.json", nine_taught), "--out", out})
            .status == 1);
  CHECK(contents_of(out) == even_table());
  CHECK_FALSE(std::filesystem::exists(out + ".bak"));
}

TEST_CASE("At the keyboard a working calibration is replaced only by one that passes") {
  const BridgeFixture fixture;
  const std::string file = fixture.files.write("arm.json", even_table());
  const auto teach = [&](const std::string& keys) {
    return run(fixture.bridge({"calibrate", "--out", file}), keys).output;
  };
  CHECK_THAT(teach("\ngh8\n3dd\nq"), has("is unchanged"));
  CHECK(contents_of(file) == even_table());

  // The arm waits at its rest pose, (212, 125, 35), because h8 fails the check.
  CHECK_THAT(teach("\ngh8\n3d2wfff\nq"), has("An unfinished lesson") && !has("is unchanged"));
  CHECK_THAT(contents_of(file), has(R"("h8": [222, 127, 29])"));
  CHECK(contents_of(file + ".bak") == even_table());
  CHECK_FALSE(std::filesystem::exists(fixture.files / "arm.unfinished.json"));
}

TEST_CASE("check warns of a spare queen that has no slot") {
  const TempFolder files;
  const std::string members = R"({"spare_queens": true, "slots": {"white": [[260, 120, 25]]},)";
  const Outcome checked =
      calibrate({"check", files.write("arm.json", replaced(even_table(), "{", members))});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.output, has("no black slot for a spare queen") && !has("no white slot"));
}

TEST_CASE("Teaching saves each step and resumes") {
  const BridgeFixture fixture;
  const std::string file = fixture.files / "arm.json";
  const auto teach = [&](const std::string& keys) {
    return run(fixture.bridge({"calibrate", "--out", file}), keys);
  };
  CHECK(teach("q").status == 0);
  CHECK_FALSE(std::filesystem::exists(file));

  // Go ahead; the rest pose; the claw, open and closed; a1, which is first refused as too high.
  const Outcome first = teach(
      "\n"
      "dd1r\n"
      "\n"
      "2x\n"
      "\n3aaaff1\033[A\n");
  CHECK(first.status == 0);
  CHECK_THAT(first.output, has("not below the carrying height") && has("Square d1"));
  CHECK_THAT(contents_of(file), has(R"("rest": [216, 125, 35.5])") && has(R"("closed": 52)") &&
                                    has(R"("a1": [186, 125.5, 15.5])"));

  const std::string earlier = contents_of(file);
  CHECK_THAT(teach("\ngA1\nd\nq").output, has("Square d1") && !has("Rest pose"));
  CHECK_THAT(contents_of(file), has(R"("a1": [188, 125.5, 15.5])"));
  CHECK(contents_of(file + ".bak") == earlier);
}

TEST_CASE("Practice on the simulated arm leaves a calibration alone") {
  const BridgeFixture fixture;
  const std::string file = fixture.files.write("arm.json", even_table());
  CHECK(run(fixture.bridge({"calibrate", "--calibration", file}), "\nd\nq").status == 0);
  CHECK(contents_of(file) == even_table());
  CHECK_THAT(contents_of(fixture.files / "state/practice.json"), has(R"("rest": [214, 125, 35])"));

  const std::string real = fixture.files.write("state/calibration.json", even_table());
  CHECK_THAT(run(fixture.bridge({"calibrate", "--out", real}), "\nd\nq").errors,
             has("is the real robot's calibration"));
  CHECK(contents_of(real) == even_table());
}

TEST_CASE("A lesson at the keyboard runs in a daemon and hands it the calibration") {
  const BridgeFixture fixture;
  const std::string file = fixture.files.write("arm.json", even_table());
  const auto daemon = fixture.serve();
  CHECK(run(fixture.bridge({"calibrate", "--out", file}), "\ngh8\n1f\nq").status == 0);
  CHECK_THAT(contents_of(file), has(R"("h8": [222, 127, 30])"));
  CHECK(contents_of(file + ".bak") == even_table());
  CHECK(run(fixture.bridge({"arm", "move", "e4", "--calibration", file})).status == 0);
}

TEST_CASE("Ctrl-C stops a moving arm and ends the lesson") {
  const BridgeFixture fixture;
  Program teacher(fixture.bridge(
      {"calibrate", "--calibration", "default", "--sim-speed", "3", "--arm-speed", "1"}));
  teacher.write("\n");
  teacher.await("There is nothing more");
  teacher.write("ga1\n");
  REQUIRE(fixture.comes_to("arm", "moving"));
  teacher.signal(SIGINT);
  const Outcome outcome = teacher.finish();
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, has("is stopped"));
  // The stop of a practice lesson does not hold up a game.
  CHECK(run(fixture.bridge({"arm", "move", "e4"})).status == 0);
  CHECK(fixture.status("board") == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("A game on the simulated arm can follow a practice lesson") {
  const BridgeFixture fixture;
  CHECK(run(fixture.bridge({"calibrate"}), "\nd\nq").status == 0);
  CHECK(run(fixture.bridge({"replay", fixture.files.write("game.pgn", "1. e4 *")})).status == 0);
}

/// A terminal for the bridge's standard input.
class Keyboard {
 public:
  Keyboard() { REQUIRE((grantpt(keys_) == 0 && unlockpt(keys_) == 0)); }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { close(keys_); }

  [[nodiscard]] Words feeding(const Words& command) const {
    return Words{"/bin/sh", "-c", R"(exec "$@" <"$0")", ptsname(keys_)} + command;
  }
  void type(std::string_view keys) const { REQUIRE(write(keys_, keys.data(), keys.size()) > 0); }
  [[nodiscard]] bool edits_lines() const {
    termios modes{};
    return tcgetattr(keys_, &modes) == 0 && (modes.c_lflag & ICANON) != 0;
  }

 private:
  int keys_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
};

TEST_CASE("At a terminal a doubled Enter accepts one step") {
  const Keyboard keyboard;
  const BridgeFixture fixture;
  Program teacher(keyboard.feeding(fixture.bridge({"calibrate"})));
  teacher.await("Take the pieces off");
  keyboard.type("\n");
  teacher.await("Rest pose");
  keyboard.type("1\n\nq");
  const Outcome outcome = teacher.finish();
  CHECK_THAT(outcome.output, has("Open claw") && !has("Closed claw"));
}

TEST_CASE("At a terminal Space stops a moving arm and other keys are dropped") {
  const Keyboard keyboard;
  const BridgeFixture fixture;
  Program teacher(keyboard.feeding(fixture.bridge(
      {"calibrate", "--calibration", "default", "--sim-speed", "3", "--arm-speed", "1"})));
  teacher.await("Take the pieces off");
  CHECK_FALSE(keyboard.edits_lines());
  keyboard.type("\n");
  teacher.await("There is nothing more");
  keyboard.type("ga1\n");
  REQUIRE(fixture.comes_to("arm", "moving"));
  keyboard.type("d\n ");
  CHECK(fixture.comes_to("arm", "halted"));
  keyboard.type("q");
  CHECK(teacher.finish().status == 0);
  CHECK_FALSE(std::filesystem::exists(fixture.files / "state/practice.json"));
  CHECK(keyboard.edits_lines());
}

TEST_CASE(
    "Teaching moves the pins and can be stopped from elsewhere and leaves the board in doubt") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  FirmwareFixture arm(even_table());
  Program teacher(arm.fixture.bridge(Words{"calibrate", "--arm-speed", "100"} + arm.options));
  teacher.await("Take the pieces off");
  arm.uno.let_run(1);
  CHECK(arm.seen().pulses() == 0);
  CHECK_THAT(run(arm.fixture.bridge({"arm", "move", "e4"})).errors, has("being calibrated"));

  teacher.write("\ngh8\nf");
  const auto is_at = [&](double base, double reach, double height) {
    const auto widths = arm.seen().widths();
    return std::hypot(widths[0] - 500 - base * 2000 / 270, widths[1] - 500 - reach * 2000 / 270,
                      widths[2] - 500 - height * 2000 / 270) < 3;
  };
  CHECK(eventually([&] { return is_at(222, 127, 28.5); }));
  CHECK(run(arm.fixture.bridge({"arm", "stop"})).status == 0);
  teacher.await("The arm is stopped. Stand clear.");
  CHECK(arm.fixture.status("arm") == "halted");
  CHECK(eventually([&] {
    return contents_of(arm.fixture.files / "state/state.json").find("stop_unconfirmed") ==
           std::string::npos;
  }));

  teacher.write("\n");
  CHECK(eventually([&] { return is_at(222, 127, 35); }));
  teacher.write("fff\nq");
  CHECK(teacher.finish().status == 0);
  CHECK(is_at(212, 125, 35));
  CHECK(arm.seen().faults().empty());
  CHECK_THAT(contents_of(arm.options[3]), has(R"("h8": [222, 127, 29])"));
  CHECK_THAT(arm.fixture.status("message"), has("arm sync"));
}

}  // namespace
}  // namespace ajeeb::test
