// A pawn that a person leaves on the last rank, at a table with an arm.

#include "tests/bridge/sensor/e_board.hpp"

namespace ajeeb::test {
namespace {

/// The person is about to promote on c8, and the engine will answer with g6.
struct Promoting : SensedTable {
  explicit Promoting(SensorKind kind)
      : SensedTable(kind, Arm::present, {.start = "8/2P3pk/7p/8/8/8/PP3PPP/6K1 w - - 0 1"}) {}

  void promote(std::string_view steps) {
    act(steps);
    REQUIRE(moves() == "c8=Q");
    engine.say("bestmove g7g6");
  }

  std::string placement() {
    withdraw(2);
    await_arm();
    return chess::to_fen(board().layout());
  }
};

constexpr const char* promoted_and_answered = "2Q5/7k/6pp/8/8/8/PP3PPP/6K1";

TEST_CASE("The arm waits until a pawn that the sensor cannot tell from a queen is exchanged") {
  Promoting table(GENERATE(SensorKind::reed, SensorKind::camera));
  table.promote("-c7 +c8");
  CHECK(table.placement() == "2P5/6pk/7p/8/8/8/PP3PPP/6K1");
  CHECK_THAT(table.status().message, has("put a white queen there"));
  table.act("-c8 1 Qc8");
  CHECK(table.placement() == promoted_and_answered);
  CHECK(table.status().message.empty());
}

TEST_CASE("A person who has put a queen on the last rank can say so after a restart") {
  Promoting table(GENERATE(SensorKind::reed, SensorKind::camera));
  table.promote("-c7 Qc8");
  table.withdraw(5);
  table.home.kill_bridge();
  table.home.start_bridge();
  table.home.host->serve();
  table.withdraw(10);
  REQUIRE_THAT(table.status().message, has("put a white queen there"));
  table.home.ask(host::ArmCommand{host::Resume{}});
  CHECK(table.placement() == promoted_and_answered);
  CHECK(table.status().message.empty());
}

TEST_CASE("A queen that a DGT board recognises is not asked about") {
  Promoting table(SensorKind::dgt);
  table.promote("-c7 Qc8");
  CHECK(table.placement() == promoted_and_answered);
}

TEST_CASE("The arm exchanges a pawn that is left on the last rank for the spare queen") {
  const SensorKind kind = each_sensor();
  Promoting table(kind);
  table.promote("-c7 +c8 10");
  if (kind != SensorKind::dgt) table.home.ask(host::ArmCommand{host::Reset{}});
  CHECK(table.placement() == promoted_and_answered);
  CHECK(table.status().message.empty());
  CHECK(table.home.mishaps.empty());
}

TEST_CASE("On a DGT board a pawn may stand on the last rank while its player fetches a knight") {
  Promoting table(SensorKind::dgt);
  table.act("-c7 +c8 7 -c8 Nc8");
  CHECK(table.moves() == "c8=N");
}

TEST_CASE("A man that reaches the last row in checkers is asked about") {
  // 27 is f2, and 31 is e1.
  SensedTable table(SensorKind::reed, SensedTable::Arm::present,
                    {.kind = "checkers", .people = "both", .start = "B:W21,22:B1,27"});
  table.act("-f2 +e1");
  REQUIRE(table.moves() == "27-31");
  CHECK_THAT(table.status().message, has("put a black king there"));
}

}  // namespace
}  // namespace ajeeb::test
