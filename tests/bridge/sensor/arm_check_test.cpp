// The sensor checks the arm, and the person against a GUI's game.

#include "tests/bridge/sensor/careless_game.hpp"
#include "tests/bridge/sensor/sensed_table.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

using chess::Piece;
using chess::Square;
using robot::Activity;

/// The person has played e4, and the arm is about to answer e5.
struct Answering : SensedTable {
  explicit Answering(const std::string& then = "")
      : SensedTable(GENERATE(SensorKind::reed, SensorKind::dgt, SensorKind::camera), Arm::present,
                    {}) {
    act("-e2 +e4 1 " + then);
    engine.say("bestmove e7e5");
  }

  /// Once the claw has the pawn, that is found on `square`.
  void fumble(Square square) {
    for (int tenths = 0; tenths < 600 && board().held() == Piece::none; ++tenths) withdraw(0.1);
    games::Layout layout = board().layout();
    layout[square] = board().held();
    board().arrange(layout);
  }

  bool is_in_step() {
    await_arm();
    return status().arm == Activity::idle && status().message.empty() &&
           chess::to_fen(board().layout()) == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
  }
};

TEST_CASE("A missed grip is tried once more") {
  Answering table;
  table.fumble(Square::e7);
  CHECK(table.is_in_step());
  CHECK_THAT(table.home.told, has("missed the piece on e7, and tries again"));
}

TEST_CASE("A second miss halts the arm and names the square") {
  Answering table;
  table.fumble(Square::e7);
  table.fumble(Square::e7);
  table.await_arm();
  CHECK_THAT(table.status().message, has("twice missed the piece on e7"));
  table.home.ask(host::ArmCommand{host::Resume{}});
  CHECK(table.is_in_step());
}

TEST_CASE("A dropped piece halts the arm and names the squares") {
  Answering table;
  table.fumble(Square::f6);
  table.await_arm();
  CHECK(table.status().arm == Activity::halted);
  CHECK_THAT(table.status().message, has("wrong on e5 and f6"));
  table.act("-f6 +e5");
  table.home.ask(host::ArmCommand{host::Resume{}});
  CHECK(table.is_in_step());
}

TEST_CASE("The arm does not start while a piece is out of place") {
  Answering table("-a2 +a5");
  table.withdraw(20);
  CHECK_FALSE(table.status().carrying);
  CHECK(table.board().layout()[Square::e7] != Piece::none);
  table.act("-a5 +a2");
  CHECK(table.is_in_step());
}

TEST_CASE("The arm does not start while the camera sees a hand") {
  SensedTable table(SensorKind::camera, SensedTable::Arm::present, {});
  table.act("-e2 +e4");
  table.put(Square::c4, Piece::none);
  table.engine.say("bestmove e7e5");
  const auto before = table.home.arm.outputs();
  table.home.pass_seconds(30);
  CHECK(table.home.arm.outputs() == before);
  CHECK_THAT(table.status().message, has("blocking the sensor's view"));
  table.withdraw(30);
  CHECK(table.board().layout()[Square::e5] != Piece::none);
}

TEST_CASE("A request for a piece answers itself") {
  SensedTable table(GENERATE(SensorKind::reed, SensorKind::dgt, SensorKind::camera),
                    SensedTable::Arm::present, {.start = "6k1/5ppp/8/8/8/8/1p3PPP/6K1 w - - 0 1"});
  table.act("-h2 +h3");
  REQUIRE(table.moves() == "h3");
  table.engine.say("bestmove b2b1n");
  table.withdraw(60);
  REQUIRE_THAT(table.status().message, has("put a black knight on b1"));
  table.act("nb1");
  table.await_arm();
  CHECK(table.status().message.empty());
  CHECK(table.status().board == "6k1/5ppp/8/8/8/7P/5PP1/1n4K1");
}

TEST_CASE("Under a GUI the board is checked and the game is left alone") {
  SensedTable table(GENERATE(SensorKind::reed, SensorKind::camera), SensedTable::Arm::present, {});
  table.home.show(chess::Game(), {true, false}, true);
  table.act("-d2 +d4");
  CHECK_THAT(table.status().message, has("The board shows d4, but a chess GUI"));

  // The person enters another move than they have made.
  table.home.show(game_of("e4 e5"), {true, false});
  table.withdraw(30);
  CHECK(table.board().layout()[Square::e5] == Piece::none);
  CHECK_THAT(table.status().message, has("d4 should be empty"));
  table.act("-d4 +d2 -e2 +e4 30");
  CHECK(table.status().message.empty());
  CHECK(table.board().layout() == game_of("e4 e5").position().placement());
}

TEST_CASE("The believed board is never silently wrong among careless people") {
  Tally tally;
  for (unsigned seed = 1; seed <= 10; ++seed) REQUIRE_NOTHROW(play_careless_game(seed, 12, tally));
  CHECK(tally["missed grip"] > 0);
  CHECK(tally["squares named"] > 0);
}

TEST_CASE("A capture that is taken back unseen has its square named") {
  // In this game, Bxf8 Kxf8 is taken back, and the sensor misses that f8 has another black piece.
  Tally tally;
  CHECK_NOTHROW(play_careless_game(210, 30, tally));
}

}  // namespace
}  // namespace ajeeb::test
