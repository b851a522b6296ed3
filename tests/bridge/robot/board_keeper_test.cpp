#include "calibration/file/reader.hpp"
#include "tests/bridge/controllers/timing.hpp"
#include "tests/bridge/robot/keeper_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/serial_lines.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::robot {
namespace {

using test::has;
using test::KeeperFixture;

const char* const after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
const char* const after_e4_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
const char* const holding_e2 = "rnbqkbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR";
const char* const promotion = "h4 g5 hxg5 h6 gxh6 a6 h7 a5 hxg8=Q";
constexpr games::MovedByHand white_by_hand = {true, false};

void lift_the_e_pawn(KeeperFixture& fixture) {
  fixture.show("e4");
  for (int step = 0; step < 300 && fixture.board() != holding_e2; ++step) fixture.pass_seconds(0.1);
  fixture.pass_seconds(0.5);
  REQUIRE(fixture.board() == holding_e2);
}

void check_at_rest(KeeperFixture& fixture, const std::string& board) {
  fixture.finish();
  CHECK(fixture.board() == board);
  CHECK(fixture.activity() == "idle");
  CHECK(fixture.mishaps.empty());
}

TEST_CASE("The arm makes each move once however it is told") {
  KeeperFixture fixture;
  fixture.show("e4");
  fixture.show("e4");
  fixture.show("e4 d5 exd5 Qxd5");
  CHECK(fixture.activity() == "moving");
  check_at_rest(fixture, "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("The arm says that it has finished once all its moves are made and not for a stop") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.show("e4 e5");
  fixture.keeper->stop();
  fixture.finish();
  CHECK(fixture.times_finished == 0);
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4_e5);
  CHECK(fixture.times_finished == 1);
}

TEST_CASE("A status with a doubled digit is not believed though its checksum fits") {
  // In "SEQUENCE OK moving IDENTITY TRANSFER PHASE".
  const std::size_t damaged_word = GENERATE(3U, 4U);
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  int damaged = 0;
  fixture.cable.noise = [&](const std::string& line) {
    if (line.find("OK moving") == std::string::npos || damaged++ > 0) return line;
    const auto parts = text::split(std::string_view(line).substr(0, line.find('*')), ' ');
    std::vector<std::string> words(parts.begin(), parts.end());
    words.at(damaged_word) += words.at(damaged_word).back();
    return test::serial_line(text::join(words, " "));
  };
  fixture.pass_seconds(1);
  REQUIRE(damaged > 0);
  fixture.show("");
  check_at_rest(fixture, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
}

TEST_CASE("A promotion waits for the person") {
  KeeperFixture fixture;
  fixture.show(promotion + std::string(" Rxg8"));
  fixture.finish();
  CHECK(fixture.activity() == "waiting");
  CHECK_THAT(fixture.told, has("take the white pawn off g8 and put a white queen on g8"));
  CHECK(fixture.board() == "rnbqkbPr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR");
  fixture.arm.board().put(Square::g8, *chess::parse_piece('Q'));
  fixture.keeper->resume();
  check_at_rest(fixture, "rnbqkbr1/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR");
}

TEST_CASE("A takeback of two plies is undone and a captured piece is asked for") {
  KeeperFixture fixture;
  fixture.show("e4 d5 exd5");
  fixture.finish();
  fixture.show("e4");
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), has("put a black pawn on d7"));
  fixture.arm.board().put(Square::d7, *chess::parse_piece('p'));
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4);
}

TEST_CASE("Any other position waits for reset or sync") {
  KeeperFixture fixture;
  fixture.show("e4 e5 Nf3");
  fixture.finish();
  const std::string before = fixture.board();
  fixture.show("");
  fixture.show("e4");
  fixture.finish();
  CHECK(fixture.activity() == "waiting");
  CHECK(fixture.board() == before);
  CHECK_THROWS_WITH(fixture.keeper->resume(), has("arm sync") && has("arm reset"));

  SECTION("reset") { fixture.keeper->reset(); }
  SECTION("sync") {
    fixture.arm.board().arrange(chess::parse_placement(after_e4));
    fixture.keeper->sync(std::nullopt);
  }
  fixture.show("e4 e5");
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("A move made by hand is believed and the arm waits for hands to clear") {
  KeeperFixture fixture;
  int carries = 0;
  fixture.cable.noise = [&](std::string bytes) {
    carries += bytes.find("CARRY") == std::string::npos ? 0 : 1;
    return bytes;
  };
  fixture.keeper->start_and_wake();
  fixture.finish();
  fixture.arm.board().arrange(chess::parse_placement(after_e4));
  fixture.show("e4 e5", white_by_hand);
  fixture.pass_seconds(1);
  CHECK(carries == 0);
  check_at_rest(fixture, after_e4_e5);
  CHECK(carries == 1);
}

TEST_CASE("A stop keeps the grip until resume even across a restart") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.keeper->stop();
  fixture.show("e4 e5");
  fixture.save();
  fixture.restart_bridge();
  fixture.keeper->start();
  fixture.finish();
  CHECK(fixture.activity() == "halted");
  CHECK(fixture.board() == holding_e2);
  CHECK_THROWS(fixture.keeper->park());
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("A transfer that the bridge did not see end is not made again") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  SECTION("killed") { fixture.restart_bridge(); }
  SECTION("unplugged") {
    fixture.cable.unplug();
    CHECK(fixture.activity() == "offline");
    CHECK_THAT(fixture.told, has("may not have finished moving the white pawn from e2 to e4"));
  }
  fixture.finish();
  CHECK(fixture.board() == after_e4);
  fixture.cable.plugged_in = true;
  fixture.show("e4 e5");
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("A reset in mid-transfer halts and names the piece") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.arm.lose_power();
  fixture.finish();
  CHECK(fixture.activity() == "halted");
  CHECK_THAT(fixture.keeper->message(), has("the white pawn from e2 to e4") && has("power supply"));
  CHECK(fixture.arm.outputs()[firmware::height] == 0);
  fixture.arm.board().arrange(games::initial_layout());
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4);
}

TEST_CASE("The arm does not move while its record cannot be saved") {
  KeeperFixture fixture;
  fixture.disk_full = true;
  fixture.show("e4");
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), has("the disk is full"));
  CHECK(fixture.board() == test::start_placement);
  fixture.disk_full = false;
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4);
}

TEST_CASE("A port where nothing answers is reported once") {
  KeeperFixture fixture;
  fixture.cable.noise = [](const std::string&) { return ""; };
  fixture.show("e4");
  fixture.finish();
  CHECK(fixture.activity() == "offline");
  CHECK(fixture.told ==
        "The arm is offline: nothing answers on its port. Has the firmware been flashed?\n");
}

TEST_CASE("Parking holds the moves that are left") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.show("e4 e5");
  fixture.keeper->park();
  fixture.finish();
  CHECK(fixture.board() == after_e4);
  CHECK(fixture.activity() == "waiting");
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("A pause during the last move holds those that come later") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  GENERATE(false, true) ? fixture.keeper->park() : fixture.keeper->pause();
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), has("paused"));
  fixture.save();
  fixture.restart_bridge();
  fixture.show("e4 e5");
  fixture.finish();
  CHECK(fixture.board() == after_e4);
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("Parking an arm that has nothing to do holds no later move") {
  KeeperFixture fixture;
  fixture.keeper->park();
  fixture.show("e4");
  check_at_rest(fixture, after_e4);
}

TEST_CASE("The arm is called stopped only once the firmware has said so") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.cable.noise = [](const std::string&) { return ""; };
  fixture.keeper->stop();
  CHECK_THAT(fixture.keeper->message(), !has("is stopped"));
  fixture.pass_seconds(1.1);
  CHECK_THAT(fixture.keeper->message(), has("Cut the power") && !has("is stopped"));
  CHECK_THAT(fixture.told, has("Cut the power") && !has("is stopped"));
  CHECK_THROWS_WITH(fixture.keeper->sync(std::nullopt), has("the arm is moving"));

  fixture.cable.noise = [](std::string bytes) { return bytes; };
  fixture.pass_seconds(1);
  CHECK_THAT(fixture.keeper->message(), has("is stopped") && !has("Cut the power"));
  CHECK_THAT(fixture.told, has("is stopped"));
}

TEST_CASE("Many pieces are asked for in a list") {
  KeeperFixture fixture;
  fixture.arm.board().arrange(chess::parse_placement("4k3/8/8/8/8/8/8/4K3"));
  fixture.keeper->sync(fixture.arm.board().layout());
  fixture.keeper->reset();
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(),
             has("30 things:\n- put a white rook on a1\n- put a white kn"));
}

TEST_CASE("A board whose boot loader waits for silence is found") {
  KeeperFixture fixture;
  fixture.cable.resets_when_opened = fixture.cable.boots_only_in_silence = true;
  fixture.cable.boot_time = platform::Milliseconds(2500);
  fixture.show("e4");
  check_at_rest(fixture, after_e4);
  CHECK(fixture.told.empty());
}

TEST_CASE("Moves that were held are still held after a restart") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.show("e4 e5");
  fixture.keeper->park();
  fixture.finish();
  fixture.save();
  fixture.restart_bridge();
  fixture.keeper->start_and_wake();
  fixture.finish();
  CHECK(fixture.board() == after_e4);
  CHECK_THAT(fixture.keeper->message(), has("arm resume"));
}

TEST_CASE("An arm that comes back from a power cut waits before it catches up") {
  KeeperFixture fixture;
  fixture.show("e4");
  fixture.finish();
  fixture.cable.unplug();
  fixture.show("e4 e5");
  fixture.arm.lose_power();
  fixture.cable.plugged_in = true;
  fixture.finish();
  CHECK(fixture.activity() == "waiting");
  CHECK(fixture.board() == after_e4);
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("A stopped transfer does not go on over a board that is in doubt") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.keeper->stop();
  fixture.show(test::game_of("", test::kiwipete));
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), has("is stopped") && has("arm sync"));
  CHECK_THROWS_WITH(fixture.keeper->resume(), has("arm sync"));
  fixture.finish();
  CHECK(fixture.board() == holding_e2);
}

TEST_CASE("sync waits for word of a transfer that may be under way") {
  KeeperFixture fixture;
  lift_the_e_pawn(fixture);
  fixture.restart_bridge();
  CHECK_THROWS_WITH(fixture.keeper->sync(std::nullopt), has("may not have finished"));
  fixture.finish();
  fixture.keeper->sync(std::nullopt);
  check_at_rest(fixture, after_e4);
}

TEST_CASE("A move by hand that the believed board does not allow needs a person's word") {
  KeeperFixture fixture;
  fixture.keeper->sync(chess::parse_placement("rnbqkbnr/pppppppp/8/8/4N3/8/PPPPPPPP/R1BQKBNR"));
  fixture.show("e4", white_by_hand);
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), has("cannot be sure"));
}

TEST_CASE("A board that resets when its port is opened is found through its junk") {
  KeeperFixture fixture;
  fixture.cable.resets_when_opened = true;
  fixture.show("e4");
  check_at_rest(fixture, after_e4);
  CHECK(fixture.told.empty());

  fixture.restart_bridge();  // The end of the transfer is on disk, so nobody need be asked.
  fixture.show("e4 e5");
  check_at_rest(fixture, after_e4_e5);
}

TEST_CASE("The person is asked when opening the port has wiped the firmware's memory") {
  KeeperFixture fixture;
  fixture.cable.resets_when_opened = true;
  lift_the_e_pawn(fixture);
  fixture.restart_bridge();
  fixture.finish();
  REQUIRE(fixture.board() == after_e4);
  fixture.keeper->start();
  fixture.finish();
  CHECK(fixture.activity() == "halted");
  CHECK_THAT(fixture.keeper->message(), has("the white pawn from e2 to e4") && has("in doubt"));
  CHECK(fixture.arm.outputs()[firmware::height] == 0);
  fixture.keeper->sync(std::nullopt);
  fixture.keeper->resume();
  check_at_rest(fixture, after_e4);
}

TEST_CASE("The arm makes no trip home between transfers") {
  KeeperFixture fixture;
  std::string orders;
  fixture.cable.noise = [&](std::string bytes) {
    if (bytes.find("CARRY") != std::string::npos) orders += 'c';
    if (bytes.find("PARK") != std::string::npos) orders += 'p';
    return bytes;
  };
  fixture.show("e4 d5 exd5");
  fixture.finish();
  CHECK(orders == "ccccp");
}

TEST_CASE("A test hovers slowly over its square until the next move") {
  KeeperFixture fixture(test::calibration_of(test::even_table()));
  fixture.keeper->start_and_wake();
  fixture.finish();
  CHECK_THAT(fixture.keeper->test(Square::a1), has("a1"));
  fixture.pass_seconds(3);  // Reach has 65 degrees to go, at a quarter of 67 a second.
  CHECK(fixture.activity() == "moving");
  fixture.finish();
  // 180, 190, and halfway from 35 down to 27 degrees, with the claw open.
  CHECK(fixture.arm.outputs() == SimulatedRobot::Outputs{1833, 1907, 730, 567});

  fixture.show("e4");
  CHECK_THROWS_WITH(fixture.keeper->test(Square::a1), has("moves to make"));
  check_at_rest(fixture, after_e4);
  fixture.keeper->stop();
  CHECK_THROWS_WITH(fixture.keeper->test(Square::a1), has("halted"));
}

TEST_CASE("Grip heights and a servo that is mounted backwards need only the file") {
  calibration::Calibration profile = calibration::default_profile();
  profile.grip_heights[chess::PieceType::pawn] = -3;
  profile.grip_heights[chess::PieceType::queen] = 4;
  std::swap(profile.servos[calibration::height_joint].pulse_at_zero,
            profile.servos[calibration::height_joint].pulse_at_range);
  KeeperFixture fixture(profile);
  fixture.show("e4 d5 exd5 Qxd5");
  check_at_rest(fixture, "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("The reference arm makes the mean quiet move in 13 simulated seconds") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const test::MoveTimes times = test::time_quiet_moves(calibration::load(file), 60);
  CHECK(times.until_clear <= 13);
  CHECK(times.until_clear > 11);  // Its speeds allow no less than about 11.8.
}

}  // namespace
}  // namespace ajeeb::robot
