// Moves on the board that could still become other moves.

#include "tests/bridge/sensor/e_board.hpp"
#include "tests/bridge/sensor/followed_board.hpp"

namespace ajeeb::test {
namespace {

using chess::Square;

/// The person has White in a game online, where a move is sent as soon as the game has it.
struct OnlineBoard : SensedTable {
  explicit OnlineBoard(SensorKind kind, const std::string& start = "")
      : SensedTable(kind, Arm::absent, {.start = start}) {
    home.host->game_session().online_play().show_lobby({.has_token = true});
    home.host->game_session().online_play().show(
        {.summary = {.id = "game"}, .record = {.start = start}});
    withdraw(1);
  }

  void move_and_wait(Square from, Square to, double seconds) {
    put(to, lift(from));
    withdraw(seconds);
  }
};

TEST_CASE("Castling with the rook first is castling although the king comes late") {
  SensedTable table(each_sensor(), SensedTable::Arm::present, {.start = castles});
  table.act("-h1 +f1 5");
  CHECK(table.moves().empty());
  CHECK_THAT(table.status().message, has("To castle") && has("g1 should have a white king"));
  table.act("-e1 +g1");
  CHECK(table.moves() == "O-O");
  CHECK(table.status().message.empty());
}

TEST_CASE("A rook's move that could be half of castling counts after a wait or a confirmation") {
  SensedTable table(each_sensor(), SensedTable::Arm::present, {.people = "both", .start = castles});
  table.act("-h1 +f1 8");
  CHECK(table.moves() == "Rf1");
  table.act("-a8 +d8");
  table.home.ask(session::PlayMove{"Rd8"});
  table.withdraw(3);
  CHECK(table.moves() == "Rf1 Rd8");
  CHECK(table.status().message.empty());
  CHECK(table.status().arm == robot::Activity::idle);
}

TEST_CASE("Online a piece that rests on its way along a line makes one move") {
  const auto [start, from, via, to, move] =
      GENERATE(values<std::tuple<const char*, Square, Square, Square, const char*>>(
          {{"", Square::d2, Square::d3, Square::d4, "d4"},
           {castles, Square::d2, Square::f4, Square::h6, "Qh6"},
           {castles, Square::a1, Square::b1, Square::c1, "Rc1"}}));
  OnlineBoard table(each_sensor(), start);
  table.move_and_wait(from, via, 2.5);
  CHECK(table.moves().empty());
  table.move_and_wait(via, to, 4);
  CHECK(table.moves() == move);
  CHECK(table.status().message.empty());
}

TEST_CASE("Online a king that rests on its way to castle is not sent") {
  OnlineBoard table(each_sensor(), castles);
  table.act("-e1 +f1 2 -f1 +g1 -h1 +f1");
  CHECK(table.moves() == "O-O");
}

TEST_CASE("Online a move that cannot become another is not held back") {
  const auto [from, to, move] = GENERATE(values<std::tuple<Square, Square, const char*>>(
      {{Square::e2, Square::e4, "e4"}, {Square::g1, Square::f3, "Nf3"}}));
  OnlineBoard table(each_sensor());
  table.move_and_wait(from, to, 0.5);
  CHECK(table.moves() == move);
}

TEST_CASE("Online a move that is held back can be confirmed at once") {
  OnlineBoard table(each_sensor());
  table.move_and_wait(Square::d2, Square::d3, 0.7);
  CHECK_THAT(table.status().message, has("The move d3 is played in a moment"));
  table.home.ask(session::PlayMove{"d3"});
  table.withdraw(0.2);
  CHECK(table.moves() == "d3");
  CHECK(table.status().message.empty());
}

TEST_CASE("Online a pawn on the last rank waits for the choice of a piece") {
  OnlineBoard table(GENERATE(SensorKind::reed, SensorKind::camera),
                    "8/2P3pk/7p/8/8/8/PP3PPP/6K1 w - - 0 1");
  table.move_and_wait(Square::c7, Square::c8, 8);
  CHECK(table.moves().empty());
  CHECK_THAT(table.status().message, has("c8=Q") && has("c8=R") && has("c8=B") && has("c8=N"));
  const bool chooses = GENERATE(true, false);
  if (chooses) table.home.ask(session::PlayMove{"c8=N"});
  table.withdraw(3);
  CHECK(table.moves() == (chooses ? "c8=N" : "c8=Q"));
  CHECK(table.status().message.empty());
}

TEST_CASE("Watch takes castling with the rook first for castling") {
  const auto source = GENERATE(sensor::SourceKind::camera, sensor::SourceKind::video);
  const std::string start = "4k3/pppp4/8/8/8/8/PPPP4/4K2R w K - 0 1";
  const std::string rook_moved = "4k3/pppp4/8/8/8/8/PPPP4/4KR2";
  CHECK(follow_placements(source, start,
                          {rook_moved, "4k3/pppp4/8/8/8/8/PPPP4/5R2",
                           "4k3/pppp4/8/8/8/8/PPPP4/5RK1", "3k4/pppp4/8/8/8/8/PPPP4/5RK1"}) ==
        "e1g1 e8d8 *");
  CHECK(follow_placements(source, start, {rook_moved, "3k4/pppp4/8/8/8/8/PPPP4/4KR2"}) ==
        "h1f1 e8d8 *");
}

}  // namespace
}  // namespace ajeeb::test
