#include "calibration/file.hpp"
#include "tests/bridge/arm/timing.hpp"
#include "tests/bridge/arm/workshop.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::arm {
namespace {

using test::has;
using test::Workshop;

const char* const after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
const char* const after_e4_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
const char* const holding_e2 = "rnbqkbnr/pppppppp/8/8/8/8/PPPP1PPP/RNBQKBNR";
const char* const promotion = "h4 g5 hxg5 h6 gxh6 a6 h7 a5 hxg8=Q";
constexpr table::Hands white_by_hand = {true, false};

void lift_the_e_pawn(Workshop& shop) {
  shop.show("e4");
  for (int step = 0; step < 300 && shop.board() != holding_e2; ++step) shop.pass_seconds(0.1);
  shop.pass_seconds(0.5);
  REQUIRE(shop.board() == holding_e2);
}

void check_at_rest(Workshop& shop, const std::string& board) {
  shop.finish();
  CHECK(shop.board() == board);
  CHECK(shop.activity() == "idle");
  CHECK(shop.mishaps.empty());
}

TEST_CASE("The arm makes each move once however it is told") {
  Workshop shop;
  shop.show("e4");
  shop.show("e4");
  shop.show("e4 d5 exd5 Qxd5");
  CHECK(shop.activity() == "moving");
  check_at_rest(shop, "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("A promotion waits for the person") {
  Workshop shop;
  shop.show(promotion + std::string(" Rxg8"));
  shop.finish();
  CHECK(shop.activity() == "waiting");
  CHECK_THAT(shop.told, has("take the white pawn off g8 and put a white queen on g8"));
  CHECK(shop.board() == "rnbqkbPr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR");
  shop.arm.board().put(Square::g8, *chess::parse_piece('Q'));
  shop.mirror->resume();
  check_at_rest(shop, "rnbqkbr1/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR");
}

TEST_CASE("A takeback of two plies is undone and a captured piece is asked for") {
  Workshop shop;
  shop.show("e4 d5 exd5");
  shop.finish();
  shop.show("e4");
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("put a black pawn on d7"));
  shop.arm.board().put(Square::d7, *chess::parse_piece('p'));
  shop.mirror->resume();
  check_at_rest(shop, after_e4);
}

TEST_CASE("Any other position waits for reset or sync") {
  Workshop shop;
  shop.show("e4 e5 Nf3");
  shop.finish();
  const std::string before = shop.board();
  shop.show("");
  shop.show("e4");
  shop.finish();
  CHECK(shop.activity() == "waiting");
  CHECK(shop.board() == before);
  CHECK_THROWS_WITH(shop.mirror->resume(), has("arm sync") && has("arm reset"));

  SECTION("reset") { shop.mirror->reset(); }
  SECTION("sync") {
    shop.arm.board().arrange(chess::parse_placement(after_e4));
    shop.mirror->sync(std::nullopt);
  }
  shop.show("e4 e5");
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("A move made by hand is believed and the arm waits for hands to clear") {
  Workshop shop;
  int carries = 0;
  shop.cable.noise = [&](std::string bytes) {
    carries += bytes.find("CARRY") == std::string::npos ? 0 : 1;
    return bytes;
  };
  shop.mirror->start_and_wake();
  shop.finish();
  shop.arm.board().arrange(chess::parse_placement(after_e4));
  shop.show("e4 e5", white_by_hand);
  shop.pass_seconds(1);
  CHECK(carries == 0);
  check_at_rest(shop, after_e4_e5);
  CHECK(carries == 1);
}

TEST_CASE("A stop keeps the grip until resume even across a restart") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.mirror->stop();
  shop.show("e4 e5");
  shop.save();
  shop.restart_bridge();
  shop.mirror->start();
  shop.finish();
  CHECK(shop.activity() == "halted");
  CHECK(shop.board() == holding_e2);
  CHECK_THROWS(shop.mirror->park());
  shop.mirror->resume();
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("A transfer that the bridge did not see end is not made again") {
  Workshop shop;
  lift_the_e_pawn(shop);
  SECTION("killed") { shop.restart_bridge(); }
  SECTION("unplugged") {
    shop.cable.unplug();
    CHECK(shop.activity() == "offline");
    CHECK_THAT(shop.told, has("may not have finished moving the white pawn from e2 to e4"));
  }
  shop.finish();
  CHECK(shop.board() == after_e4);
  shop.cable.plugged_in = true;
  shop.show("e4 e5");
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("A reset in mid-transfer halts and names the piece") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.arm.lose_power();
  shop.finish();
  CHECK(shop.activity() == "halted");
  CHECK_THAT(shop.mirror->message(), has("the white pawn from e2 to e4") && has("power supply"));
  CHECK(shop.arm.pulses().of[firmware::height] == 0);
  shop.arm.board().arrange(table::initial_layout());
  shop.mirror->resume();
  check_at_rest(shop, after_e4);
}

TEST_CASE("The arm does not move while its record cannot be saved") {
  Workshop shop;
  shop.disk_full = true;
  shop.show("e4");
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("the disk is full"));
  CHECK(shop.board() == test::start_placement);
  shop.disk_full = false;
  shop.mirror->resume();
  check_at_rest(shop, after_e4);
}

TEST_CASE("A port where nothing answers is reported once") {
  Workshop shop;
  shop.cable.noise = [](const std::string&) { return ""; };
  shop.show("e4");
  shop.finish();
  CHECK(shop.activity() == "offline");
  CHECK(shop.told ==
        "The arm is offline: nothing answers on its port. Has the firmware been flashed?\n");
}

TEST_CASE("Parking holds the moves that are left") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.show("e4 e5");
  shop.mirror->park();
  shop.finish();
  CHECK(shop.board() == after_e4);
  CHECK(shop.activity() == "waiting");
  shop.mirror->resume();
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("A pause during the last move holds those that come later") {
  Workshop shop;
  lift_the_e_pawn(shop);
  GENERATE(false, true) ? shop.mirror->park() : shop.mirror->pause();
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("paused"));
  shop.save();
  shop.restart_bridge();
  shop.show("e4 e5");
  shop.finish();
  CHECK(shop.board() == after_e4);
  shop.mirror->resume();
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("Parking an arm that has nothing to do holds no later move") {
  Workshop shop;
  shop.mirror->park();
  shop.show("e4");
  check_at_rest(shop, after_e4);
}

TEST_CASE("The arm is called stopped only once the firmware has said so") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.cable.noise = [](const std::string&) { return ""; };
  shop.mirror->stop();
  CHECK_THAT(shop.mirror->message(), !has("is stopped"));
  shop.pass_seconds(1.1);
  CHECK_THAT(shop.mirror->message(), has("Cut the power") && !has("is stopped"));
  CHECK_THAT(shop.told, has("Cut the power") && !has("is stopped"));
  CHECK_THROWS_WITH(shop.mirror->sync(std::nullopt), has("the arm is moving"));

  shop.cable.noise = [](std::string bytes) { return bytes; };
  shop.pass_seconds(1);
  CHECK_THAT(shop.mirror->message(), has("is stopped") && !has("Cut the power"));
  CHECK_THAT(shop.told, has("is stopped"));
}

TEST_CASE("Many pieces are asked for in a list") {
  Workshop shop;
  shop.arm.board().arrange(chess::parse_placement("4k3/8/8/8/8/8/8/4K3"));
  shop.mirror->sync(shop.arm.board().layout());
  shop.mirror->reset();
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("30 things:\n- put a white rook on a1\n- put a white kn"));
}

TEST_CASE("A board whose boot loader waits for silence is found") {
  Workshop shop;
  shop.cable.resets_when_opened = shop.cable.boots_only_in_silence = true;
  shop.cable.boot_time = platform::Milliseconds(2500);
  shop.show("e4");
  check_at_rest(shop, after_e4);
  CHECK(shop.told.empty());
}

TEST_CASE("Moves that were held are still held after a restart") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.show("e4 e5");
  shop.mirror->park();
  shop.finish();
  shop.save();
  shop.restart_bridge();
  shop.mirror->start_and_wake();
  shop.finish();
  CHECK(shop.board() == after_e4);
  CHECK_THAT(shop.mirror->message(), has("arm resume"));
}

TEST_CASE("An arm that comes back from a power cut waits before it catches up") {
  Workshop shop;
  shop.show("e4");
  shop.finish();
  shop.cable.unplug();
  shop.show("e4 e5");
  shop.arm.lose_power();
  shop.cable.plugged_in = true;
  shop.finish();
  CHECK(shop.activity() == "waiting");
  CHECK(shop.board() == after_e4);
  shop.mirror->resume();
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("A stopped transfer does not go on over a board that is in doubt") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.mirror->stop();
  shop.show(test::game_of("", test::kiwipete));
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("is stopped") && has("arm sync"));
  CHECK_THROWS_WITH(shop.mirror->resume(), has("arm sync"));
  shop.finish();
  CHECK(shop.board() == holding_e2);
}

TEST_CASE("sync waits for word of a transfer that may be under way") {
  Workshop shop;
  lift_the_e_pawn(shop);
  shop.restart_bridge();
  CHECK_THROWS_WITH(shop.mirror->sync(std::nullopt), has("may not have finished"));
  shop.finish();
  shop.mirror->sync(std::nullopt);
  check_at_rest(shop, after_e4);
}

TEST_CASE("A move by hand that the believed board does not allow needs a person's word") {
  Workshop shop;
  shop.mirror->sync(chess::parse_placement("rnbqkbnr/pppppppp/8/8/4N3/8/PPPPPPPP/R1BQKBNR"));
  shop.show("e4", white_by_hand);
  shop.finish();
  CHECK_THAT(shop.mirror->message(), has("cannot be sure"));
}

TEST_CASE("A board that resets when its port is opened is found through its junk") {
  Workshop shop;
  shop.cable.resets_when_opened = true;
  shop.show("e4");
  check_at_rest(shop, after_e4);
  CHECK(shop.told.empty());

  shop.restart_bridge();  // The end of the transfer is on disk, so nobody need be asked.
  shop.show("e4 e5");
  check_at_rest(shop, after_e4_e5);
}

TEST_CASE("The person is asked when opening the port has wiped the firmware's memory") {
  Workshop shop;
  shop.cable.resets_when_opened = true;
  lift_the_e_pawn(shop);
  shop.restart_bridge();
  shop.finish();
  REQUIRE(shop.board() == after_e4);
  shop.mirror->start();
  shop.finish();
  CHECK(shop.activity() == "halted");
  CHECK_THAT(shop.mirror->message(), has("the white pawn from e2 to e4") && has("in doubt"));
  CHECK(shop.arm.pulses().of[firmware::height] == 0);
  shop.mirror->sync(std::nullopt);
  shop.mirror->resume();
  check_at_rest(shop, after_e4);
}

TEST_CASE("The arm makes no trip home between transfers") {
  Workshop shop;
  std::string orders;
  shop.cable.noise = [&](std::string bytes) {
    if (bytes.find("CARRY") != std::string::npos) orders += 'c';
    if (bytes.find("PARK") != std::string::npos) orders += 'p';
    return bytes;
  };
  shop.show("e4 d5 exd5");
  shop.finish();
  CHECK(orders == "ccccp");
}

TEST_CASE("A test hovers slowly over its square until the next move") {
  Workshop shop(test::calibration_of(test::even_table()));
  shop.mirror->start_and_wake();
  shop.finish();
  CHECK_THAT(shop.mirror->test(Square::a1), has("a1"));
  shop.pass_seconds(3);  // Reach has 65 degrees to go, at a quarter of 67 a second.
  CHECK(shop.activity() == "moving");
  shop.finish();
  // 180, 190, and halfway from 35 down to 27 degrees, with the claw open.
  CHECK(std::to_array(shop.arm.pulses().of) == std::array<std::uint16_t, 4>{1833, 1907, 730, 567});

  shop.show("e4");
  CHECK_THROWS_WITH(shop.mirror->test(Square::a1), has("moves to make"));
  check_at_rest(shop, after_e4);
  shop.mirror->stop();
  CHECK_THROWS_WITH(shop.mirror->test(Square::a1), has("halted"));
}

TEST_CASE("Grip heights and a servo that is mounted backwards need only the file") {
  calibration::Calibration profile = calibration::default_profile();
  profile.grip_heights[chess::PieceType::pawn] = -3;
  profile.grip_heights[chess::PieceType::queen] = 4;
  std::swap(profile.height.pulse_at_zero, profile.height.pulse_at_range);
  Workshop shop(profile);
  shop.show("e4 d5 exd5 Qxd5");
  check_at_rest(shop, "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE("The reference arm makes the mean quiet move in 13 simulated seconds") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const test::MoveTimes times = test::time_quiet_moves(calibration::load(file), 60);
  CHECK(times.until_clear <= 13);
  CHECK(times.until_clear > 11);  // Its speeds allow no less than about 11.8.
}

}  // namespace
}  // namespace ajeeb::arm
