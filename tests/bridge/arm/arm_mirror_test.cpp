#include "tests/bridge/arm/workshop.hpp"
#include "tests/support/catch.hpp"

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
  shop.noise = [&](std::string bytes) {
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
    shop.unplug();
    CHECK(shop.activity() == "offline");
    CHECK_THAT(shop.told, has("may not have finished moving the white pawn from e2 to e4"));
  }
  shop.finish();
  CHECK(shop.board() == after_e4);
  shop.plugged_in = true;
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
  shop.noise = [](const std::string&) { return ""; };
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

/// The board with each "put a white queen on e8" of a message carried out.
Layout obey(const Workshop& shop) {
  Layout layout = shop.arm.board().layout();
  const std::string message = shop.mirror->message();
  for (const char letter : std::string("PNBRQpnbrq")) {
    const Piece piece = *chess::parse_piece(letter);
    for (const Square square : chess::all_squares) {
      if (message.find("put a " + name_of(piece) + " on " + name_of(square)) != std::string::npos)
        layout[square] = piece;
    }
  }
  return layout;
}

/// Does what the mirror's message asks, as a person would, until the arm is idle.
void attend(Workshop& shop, const Layout& wanted) {
  for (int round = 0; round < 50; ++round) {
    shop.finish();
    const std::string message = shop.mirror->message();
    if (shop.activity() == "idle") return;
    if (message.find("in doubt") != std::string::npos ||
        message.find("cannot be sure") != std::string::npos) {
      shop.arm.board().arrange(wanted);
      shop.mirror->sync(std::nullopt);
    } else if (message.starts_with("Please")) {
      shop.arm.board().arrange(obey(shop));
    }
    shop.mirror->resume();
  }
}

void cause_trouble(Workshop& shop, test::Dice& dice) {
  shop.pass_seconds(static_cast<double>(dice.below(1500)) / 100);
  switch (dice.below(10)) {
    case 0: shop.mirror->stop(); break;
    case 1: shop.arm.lose_power(); break;
    case 2:
      shop.unplug();
      shop.pass_seconds(static_cast<double>(dice.below(20)));
      shop.plugged_in = true;
      break;
    case 3:
      shop.restart_bridge();
      shop.mirror->start();
      break;
    default: break;
  }
}

TEST_CASE("With noise and faults the board is never silently wrong") {
  for (unsigned seed = 0; seed < 25; ++seed) {
    test::Dice dice(seed);
    Workshop shop;
    shop.noise = [&](std::string bytes) {
      if (dice.one_in(12)) bytes[dice.below(bytes.size())] = static_cast<char>(dice.below(256));
      return bytes;
    };
    chess::Game game;
    for (int turn = 0; turn < 40 && !game.ending(); ++turn) {
      if (dice.one_in(8) && !game.moves().empty()) {
        game.undo();
      } else {
        game.play(test::random_move(dice, game.position()));
      }
      shop.show(game);
      cause_trouble(shop, dice);
      if (dice.one_in(2)) continue;
      attend(shop, game.position().placement());
      INFO("seed " << seed << ", turn " << turn << '\n' << shop.told << shop.mishaps);
      REQUIRE(shop.mishaps.empty());
      REQUIRE(shop.activity() == "idle");
      REQUIRE(shop.board() == to_fen(game.position().placement()));
    }
  }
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
  shop.unplug();
  shop.show("e4 e5");
  shop.arm.lose_power();
  shop.plugged_in = true;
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
  CHECK_THAT(shop.mirror->message(), has("stopped") && has("arm sync"));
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

}  // namespace
}  // namespace ajeeb::arm
