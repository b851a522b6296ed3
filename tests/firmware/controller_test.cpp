#include "firmware/ajeeb_arm/src/core/controller.h"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/serial_lines.hpp"

namespace ajeeb::firmware {
namespace {

using test::serial_line;
using Frame = std::array<int, 4>;

const char* const carry = "CARRY 1 1000 1200 600 2000 1800 650";
constexpr Frame rest = {1500, 1400, 800, 600};
constexpr int grip = 900;

/// The firmware's core, as a host and a logic analyser would see it.
class Bench {
 public:
  /// Returns all that is sent back.
  std::string write(const std::string& bytes) {
    output_.clear();
    for (const char byte : bytes) controller_.receive(byte);
    return output_;
  }

  /// The answer, without its number and its checksum, which must be right.
  std::string ask(const std::string& request) {
    const std::string number = std::to_string(++sequence_) + ' ';
    const std::string answer = write(serial_line(number + request));
    const std::string body = answer.substr(0, answer.find('*'));
    REQUIRE(answer == serial_line(body));
    REQUIRE(body.starts_with(number));
    return body.substr(number.size());
  }

  /// Returns what is sent after a scan that finds only these files of the second rank taken.
  std::string scan(std::uint8_t files) {
    output_.clear();
    if (controller_.wants_switches()) controller_.take_switches({{0, files}});
    return output_;
  }

  void set_up() {
    for (const char* const request :
         {"JOINT 0 900 2100 1500 700 700", "JOINT 1 1100 1900 1400 500 500",
          "JOINT 2 550 800 800 100 75", "JOINT 3 600 900 600 400 150", "GRIP 900"}) {
      REQUIRE(ask(request) == "OK off 0 0 none");
    }
  }

  void wake() {
    set_up();
    REQUIRE(ask("WAKE 77") == "OK moving 77 0 none");
    run();
  }

  Frame frame() {
    controller_.advance_frame();
    const Pulses& pulses = controller_.pulses();
    return {pulses.of[base], pulses.of[reach], pulses.of[height], pulses.of[claw]};
  }

  [[nodiscard]] const Arm& arm() const { return controller_.arm(); }

  std::vector<Frame> run(std::size_t most_frames = 100'000) {
    std::vector<Frame> frames;
    while (controller_.state() == State::moving && frames.size() < most_frames)
      frames.push_back(frame());
    return frames;
  }

 private:
  std::string output_;
  Controller controller_{
      [](void* output, const char* line) { *static_cast<std::string*>(output) += line; }, &output_};
  int sequence_ = 0;
};

TEST_CASE("The checksum has the published check value") { CHECK(crc16("123456789", 9) == 0x29B1); }

TEST_CASE("The firmware names itself") { CHECK(Bench().ask("HELLO") == "OK ajeeb-arm 2"); }

TEST_CASE("Switches are reported only to a host that asks and only once they stop bouncing") {
  Bench bench;
  const auto scans = [&](std::initializer_list<std::uint8_t> values) {
    std::string sent;
    for (const std::uint8_t files : values) sent += bench.scan(files);
    return sent;
  };
  CHECK(scans({1, 1, 1, 1}).empty());
  CHECK(bench.write("#").empty());
  CHECK(scans({129, 129, 129}) == serial_line("0 BOARD 0 129 0 0 0 0 0 0"));
  CHECK(scans({128, 129, 128, 128, 129, 131, 131, 129}).empty());
  CHECK(scans({128, 128, 128, 128}) == serial_line("0 BOARD 0 128 0 0 0 0 0 0"));
  CHECK(bench.write("#") == serial_line("0 BOARD 0 128 0 0 0 0 0 0"));
}

TEST_CASE("There are no pulses before limits and a wake") {
  Bench bench;
  CHECK(bench.ask("WAKE 77") == "ERR unset");
  bench.set_up();
  CHECK(bench.ask(carry) == "ERR off");
  CHECK(bench.ask("PARK") == "ERR off");
  CHECK(bench.frame() == Frame{});
}

TEST_CASE("Waking lifts first and opens the claw last") {
  Bench bench;
  bench.set_up();
  bench.ask("WAKE 77");
  std::vector<Frame> frames = bench.run();
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  CHECK(frames == std::vector<Frame>{{0, 0, 800, 0}, {1500, 1400, 800, 0}, rest});
  CHECK(bench.ask("STATUS") == "OK parked 77 0 none");
}

TEST_CASE("A transfer keeps to the speeds and travels only at carrying height") {
  Bench bench;
  bench.wake();
  REQUIRE(bench.ask(carry) == "OK moving 77 1 fetching");
  constexpr Frame most_in_a_frame = {14, 10, 2, 8};
  Frame before = rest;
  const std::vector<Frame> frames = bench.run();
  for (const Frame& now : frames) {
    for (std::size_t joint = 0; joint < now.size(); ++joint)
      REQUIRE(std::abs(now.at(joint) - before.at(joint)) <= most_in_a_frame.at(joint));
    if (now[base] != before[base] || now[reach] != before[reach])
      REQUIRE(now[height] == rest[height]);
    before = now;
  }
  CHECK(std::abs(frames[0][base] - rest[base]) <= 2);  // It eases in.
  CHECK(std::count(frames.begin(), frames.end(), Frame{1000, 1200, 600, grip}) > 0);
  CHECK(std::count(frames.begin(), frames.end(), Frame{2000, 1800, 650, rest[claw]}) > 0);
  CHECK(bench.ask("STATUS") == "OK idle 77 1 placed");
}

TEST_CASE("What is beyond a limit is refused whole") {
  Bench bench;
  CHECK(bench.ask("JOINT 0 399 2100 1500 700 700") == "ERR limit");
  CHECK(bench.ask("JOINT 0 900 2601 1500 700 700") == "ERR limit");
  bench.wake();
  CHECK(bench.ask("CARRY 1 1000 1200 600 2101 1800 650") == "ERR limit");
  CHECK(bench.ask("CARRY 1 1000 1200 549 2000 1800 650") == "ERR limit");
  CHECK(bench.ask("CARRY 1 66536 1200 600 2000 1800 650") == "ERR arguments");
  CHECK(bench.ask("CARRY 1 1000 1200 600") == "ERR arguments");
  CHECK(bench.ask("DANCE") == "ERR unknown");
  CHECK(bench.frame() == rest);
}

TEST_CASE("A resent line never repeats a motion") {
  Bench bench;
  bench.wake();
  const std::string line = serial_line(std::string("500 ") + carry);
  bench.write(line);
  bench.run();
  CHECK(bench.write(line) == serial_line("500 OK idle 77 1 placed"));
  bench.ask("STATUS");
  CHECK(bench.write(line) == serial_line("500 ERR order"));
}

TEST_CASE("A stop jumps into the middle of a line and latches") {
  Bench bench;
  bench.wake();
  bench.ask(carry);
  const Frame frozen = bench.run(250).back();
  const std::string status = serial_line("900 STATUS");
  CHECK(bench.write(status.substr(0, 5) + "!") == serial_line("0 NOW stopped 77 1 holding"));
  CHECK(bench.write(status.substr(5)) == serial_line("900 OK stopped 77 1 holding"));
  CHECK(bench.ask("PARK") == "ERR stopped");
  CHECK(bench.ask("WAKE 5") == "ERR stopped");
  CHECK(bench.frame() == frozen);
  CHECK(frozen[claw] == grip);

  bench.ask("RESUME");
  CHECK(bench.run().back() == Frame{2000, 1800, 800, 600});
}

TEST_CASE("No damaged line moves the arm") {
  test::Rng rng(10);
  Bench bench;
  bench.wake();
  for (int round = 0; round < 5000; ++round) {
    std::string line = serial_line(std::string("500 ") + carry);
    const std::size_t at = rng.below(line.size() - 1);
    if (rng.one_in(3)) {
      line.erase(at, 1);
    } else if (rng.one_in(2)) {
      line.insert(at, 1 + rng.below(80), line[at]);
    } else {
      line[at] = static_cast<char>(line[at] ^ 1 << rng.below(8));
    }
    bench.write(line);
    bench.ask("RESUME");  // The damage may have made a stop.
    REQUIRE(bench.ask("STATUS") == "OK parked 77 0 none");
  }
}

TEST_CASE("A visit lifts before it travels and a jog goes only a little way") {
  Bench bench;
  CHECK(bench.ask("VISIT 1000 1200 600") == "ERR off");
  bench.wake();
  CHECK(bench.ask("VISIT 1000 1200 549") == "ERR limit");
  REQUIRE(bench.ask("VISIT 1000 1200 600") == "OK moving 77 0 none");
  CHECK(bench.run().back() == Frame{1000, 1200, 600, 600});

  CHECK(bench.ask("JOG 1041 1200 600 600") == "ERR limit");
  CHECK(bench.ask("JOG 1000 1159 600 600") == "ERR limit");
  CHECK(bench.ask("JOG 1000 1200 600 901") == "ERR limit");
  bench.ask("JOG 1040 1160 560 700");
  CHECK(bench.run().back() == Frame{1040, 1160, 560, 700});

  bench.ask("VISIT 2000 1160 560");
  for (const Frame& now : bench.run()) {
    if (now[base] != 1040 && now[base] != 2000) REQUIRE(now[height] == rest[height]);
    REQUIRE(now[claw] == 700);
  }
}

void wake_with_wrist_and_magnet(Bench& bench) {
  REQUIRE(bench.ask("PINS 9 10 5 7 11 0 0 1") == "OK off 0 0 none");
  REQUIRE(bench.ask("JOINT 4 1000 2000 1200 500 500") == "OK off 0 0 none");
  bench.wake();
}

TEST_CASE("Pins that cannot be are refused and other pins end the pulses") {
  Bench bench;
  bench.wake();
  CHECK(bench.ask("PINS 9 10 5 2 0 0 0 0") == "ERR limit");
  CHECK(bench.ask("PINS 9 10 5 20 0 0 0 0") == "ERR limit");
  CHECK(bench.ask("PINS 9 10 5 6 9 0 0 0") == "ERR arguments");
  CHECK(bench.ask("JOINT 4 1000 2000 1200 500 500") == "ERR arguments");
  CHECK(bench.ask("PINS 9 10 5 6 0 0 0 0") == "OK parked 77 0 none");
  CHECK(bench.ask("PINS 9 10 5 6 11 0 0 0") == "OK off 0 0 none");
  CHECK(bench.frame() == Frame{});
}

TEST_CASE("A path begins where the arm is and is checked before anything moves") {
  Bench bench;
  wake_with_wrist_and_magnet(bench);
  CHECK(bench.write("@") == serial_line("0 AT 1500 1400 800 600 1200 0 0"));
  CHECK(bench.ask("POINT 0 1500 1400 801 1200 0 0") == "ERR order");
  CHECK(bench.ask("POINT 1 1000 1200 600 1300 0 0") == "ERR order");
  REQUIRE(bench.ask("POINT 0 1500 1400 800 1200 0 0") == "OK parked 77 0 none");
  CHECK(bench.ask("POINT 1 1000 1200 600 2001 0 0") == "ERR limit");
  CHECK(bench.ask("POINT 1 1000 1200 600 1300 1500 0") == "ERR limit");
  REQUIRE(bench.ask("POINT 1 1000 1200 600 1300 0 0") == "OK parked 77 0 none");
  CHECK(bench.ask("MOVE 3 600") == "ERR order");
  CHECK(bench.ask("ROUTE 1 2 0 1") == "ERR arguments");
  CHECK(bench.frame() == rest);
  REQUIRE(bench.ask("MOVE 2 600") == "OK moving 77 0 none");
  bench.run();
  CHECK(bench.write("@") == serial_line("0 AT 1000 1200 600 600 1300 0 0"));
  CHECK(bench.ask("MOVE 2 600") == "ERR order");
}

TEST_CASE("A joint that stands beyond new limits may come back but go no farther") {
  Bench bench;
  wake_with_wrist_and_magnet(bench);
  bench.ask("JOINT 4 1400 2000 1500 500 500");
  bench.ask("POINT 0 1500 1400 800 1200 0 0");
  CHECK(bench.ask("POINT 1 1500 1400 800 1199 0 0") == "ERR limit");
  CHECK(bench.ask("POINT 1 1500 1400 800 1300 0 0") == "OK idle 77 0 none");
}

TEST_CASE("On a route the magnet has time to take hold and stays on through a stop") {
  Bench bench;
  wake_with_wrist_and_magnet(bench);
  for (const char* const point : {"0 1500 1400 800 1200", "1 1500 1400 790 1200",
                                  "2 1600 1400 790 1250", "3 1600 1400 800 1250"})
    bench.ask(std::string("POINT ") + point + " 0 0");
  REQUIRE(bench.ask("ROUTE 1 4 1 2") == "OK moving 77 1 fetching");
  while (!bench.arm().gripper_is_on()) bench.frame();
  // 300 microseconds at 400 a second.
  for (int frame = 0; frame < 37; ++frame) REQUIRE(bench.frame() == Frame{1500, 1400, 790, grip});
  bench.run(10);
  CHECK(bench.ask("STOP") == "OK stopped 77 1 holding");
  CHECK(bench.arm().gripper_is_on());
  bench.ask("RESUME");
  CHECK(bench.run().back() == Frame{1600, 1400, 800, 600});
  CHECK(bench.ask("STATUS") == "OK idle 77 1 placed");
}

TEST_CASE("A visit that is stopped does not go on") {
  Bench bench;
  bench.wake();
  bench.ask("VISIT 1000 1200 600");
  bench.ask("STOP");
  CHECK(bench.ask("RESUME") == "OK parked 77 0 none");
}

TEST_CASE("Base and reach start and arrive together and ease at both ends") {
  Bench bench;
  bench.wake();
  bench.ask("VISIT 2100 1100 800");
  const std::vector<Frame> frames = bench.run();
  for (const Frame& now : frames)
    REQUIRE(std::abs((now[base] - 1500) - 2 * (1400 - now[reach])) <= 2);
  const auto arrival = std::find(frames.begin(), frames.end(), frames.back());
  CHECK(frames.front()[base] - 1500 <= 2);
  CHECK(2100 - (*std::prev(arrival))[base] <= 4);
}

}  // namespace
}  // namespace ajeeb::firmware
