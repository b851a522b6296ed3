// Both kings in the centre. DGT's instructions give the results: e4 and d5 are 1-0, d4 and e5 are
// 0-1, and a king on each colour is a draw.

#include "tests/bridge/sensor/e_board.hpp"
#include "tests/bridge/sensor/followed_board.hpp"

namespace ajeeb::test {
namespace {

/// White's king can legally go to d4 or e4.
constexpr const char* kings_near_centre = "8/pp2kppp/8/8/8/4K3/PP3PPP/8 w - - 0 1";

std::string score_of(const SensedTable& table) { return table.home.host->scene()->view.score; }

TEST_CASE("Both kings in the centre record the result and no move") {
  const auto [steps, score] =
      GENERATE(values<std::pair<const char*, const char*>>({{"-e3 +e4 1 -e7 +d5 1", "1-0"},
                                                            {"-e7 +d4 4 -e3 +e5 1", "0-1"},
                                                            {"-e3 -e7 +e5 +e4 1", "1/2-1/2"},
                                                            {"-e3 +d4 6 -e7 +e5 1", "0-1"}}));
  CAPTURE(steps);
  EBoard table(each_sensor(), kings_near_centre);
  CHECK(table.after(steps).empty());
  CHECK(score_of(table) == score);
}

TEST_CASE("A king's move to the centre that was made well before the signal is kept") {
  EBoard table(each_sensor(), kings_near_centre);
  CHECK(table.after("-e3 +e4 30 -e7 +d5 1") == "Ke4");
  CHECK(score_of(table) == "1-0");
}

TEST_CASE("The engine's answer to the first king's step is left out of the game too") {
  SensedTable table(SensorKind::dgt, SensedTable::Arm::absent, {.start = kings_near_centre});
  table.act("-e3 +d4 3.5");
  table.engine.say("bestmove a7a6");
  table.act("-a7 +a6 0.5 -e7 +e5 4");
  CHECK(table.moves().empty());
  CHECK(score_of(table) == "0-1");
}

TEST_CASE("A move that is held back does not lose on time") {
  const auto arm = GENERATE(SensedTable::Arm::absent, SensedTable::Arm::present);
  SensedTable table(SensorKind::dgt, arm,
                    {.people = "both", .start = "8/pp2kppp/8/8/8/4K3/PP3PPP/8 b - - 0 1"});
  table.home.ask(session::NewGame{{.start = "8/pp2kppp/8/8/8/4K3/PP3PPP/8 b - - 0 1",
                                   .replace = true,
                                   .clock = session::TimeControl{60, 0}}});
  table.act("-a7 +a6");
  const auto white_time = [&] {
    const session::ClockTimes times = table.home.host->scene()->clocks.value();
    return times.at(table.home.clock().now()).left[games::Side::white];
  };
  table.home.pass_seconds(static_cast<double>(white_time() - 2000) / 1000);
  table.act("-e3 +e4 4");
  CHECK(table.moves() == "a6 Ke4");
  CHECK(score_of(table).empty());
}

TEST_CASE("Pieces may be moved out of the way of the kings") {
  EBoard table(each_sensor(), castles);
  CHECK(table.after("-e4 +h4 -d5 1 -e1 +e4 -e8 +d5 1").empty());
  CHECK(score_of(table) == "1-0");
}

TEST_CASE("The arm leaves the kings in the centre and the next game begins as usual") {
  SensedTable table(each_sensor(), SensedTable::Arm::present, {.start = kings_near_centre});
  table.act("-e3 +d4 2 -e7 +e5 60");
  CHECK(score_of(table) == "0-1");
  CHECK(chess::to_fen(table.board().layout()) == "8/pp3ppp/8/4k3/3K4/8/PP3PPP/8");
  CHECK(table.status().message.empty());
  table.arrange(games::initial_layout());
  table.act("-e2 +e4");
  CHECK(table.moves() == "e4");
}

TEST_CASE("A signal that is undone does not end the game again") {
  EBoard table(each_sensor(), kings_near_centre);
  table.act("-e3 +e4 -e7 +d5 1");
  REQUIRE(score_of(table) == "1-0");
  table.home.ask(session::Undo{});
  CHECK_THAT(table.after("5"), has("e3 should have a white king"));
  CHECK(table.after("-d5 +e7 -e4 +e3 1 -a2 +a4") == "a4");
}

TEST_CASE("The kings in the centre do not change the result of a checkmate") {
  EBoard table(each_sensor());
  CHECK(table.after("-f2 +f3 1 -e7 +e6 1 -g2 +g4 1 -d8 +h4 1 -e1 +e4 -e8 +d5 1") ==
        "f3 e6 g4 Qh4#");
  CHECK(score_of(table) == "0-1");
}

TEST_CASE("Watch reads the signal of the result and ignores what follows it") {
  const auto source =
      GENERATE(sensor::SourceKind::camera, sensor::SourceKind::video, sensor::SourceKind::pictures);
  const auto follow = [&](const std::vector<std::string>& placements) {
    return follow_placements(source, kings_near_centre, placements);
  };
  const std::string king_on_e4 = "8/pp2kppp/8/8/4K3/8/PP3PPP/8";
  CHECK(follow({king_on_e4, "8/pp3ppp/8/3k4/4K3/8/PP3PPP/8", "8/pp3ppp/8/3k4/P3K3/8/1P3PPP/8"}) ==
        "1-0");
  // The king does not stay on e4 for the signal, so that was a move.
  CHECK(follow({king_on_e4, "8/pp3ppp/8/4k3/3K4/8/PP3PPP/8"}) == "e3e4 0-1");
  CHECK(follow({king_on_e4, "8/pp3ppp/4k3/8/4K3/8/PP3PPP/8", "8/pp3ppp/8/4k3/4K3/8/PP3PPP/8"}) ==
        "e3e4 e7e6 1/2-1/2");
  // DGT advises moving the first king with an illegal move.
  CHECK(follow({"8/pp3ppp/8/3k4/8/4K3/PP3PPP/8", "8/pp3ppp/8/3k4/4K3/8/PP3PPP/8"}) == "1-0");
  CHECK(follow({king_on_e4}) == "e3e4 *");
}

TEST_CASE("Watch keeps a king's move that was made well before the signal") {
  CHECK(follow_placements(sensor::SourceKind::video, kings_near_centre,
                          {"8/pp2kppp/8/8/4K3/8/PP3PPP/8", "8/pp3ppp/8/3k4/4K3/8/PP3PPP/8"},
                          std::chrono::seconds(30)) == "e3e4 1-0");
}

TEST_CASE("Watch does not claim a draw for the players") {
  CHECK(follow_placements(sensor::SourceKind::video, "r3k3/8/8/8/8/8/8/4K2R w - - 99 80",
                          {"r3k3/8/8/8/8/8/7R/4K3"}) == "h1h2 *");
}

}  // namespace
}  // namespace ajeeb::test
