// Setting the board up for a new game from a FEN.

#include "bridge/robot/wording.hpp"
#include "tests/bridge/sensor/e_board.hpp"

namespace ajeeb::test {
namespace {

TEST_CASE("Setting up a new game from a FEN raises no false alarm", "[slow]") {
  const SensorKind kind = each_sensor();
  const auto arm = GENERATE(SensedTable::Arm::present, SensedTable::Arm::absent);
  SensedTable table(kind, arm, {.people = "both"});
  Rng rng(1);
  for (int round = 0; round < 6; ++round) {
    const chess::Position start = random_game(rng, 20 + 10 * rng.below(4)).position();
    CAPTURE(arm, to_fen(start));
    table.home.told.clear();
    table.home.ask(session::NewGame{{.people = "both", .start = to_fen(start), .replace = true}});
    table.withdraw(3);
    // The person stops to look at the diagram half-way.
    games::Layout half_way = start.placement();
    for (const chess::Square square : chess::Bitboard(0xFFFF'FFFFU))
      half_way[square] = table.board().layout()[square];
    table.arrange(half_way);
    table.arrange(start.placement());
    CHECK_THAT(table.home.told, !has("does not match the game"));
    REQUIRE(table.status().message.empty());
    CHECK(table.moves().empty());
    CHECK(table.status().board == chess::to_fen(start.placement()));
  }
}

TEST_CASE("A notice that names no square is still a whole sentence") {
  CHECK_THAT(to_text(robot::Notice{robot::Notice::Kind::board_differs}),
             has("the pieces should match the game's position."));
}

}  // namespace
}  // namespace ajeeb::test
