#include "bridge/controllers/grbl/program.hpp"
#include "bridge/controllers/grbl/simulated_grbl.hpp"
#include "bridge/platform/lines.hpp"
#include "calibration/slide.hpp"
#include "tests/bridge/robot/keeper_fixture.hpp"
#include "tests/bridge/robot/true_robot.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::controllers::grbl {
namespace {

using calibration::Point;
using chess::Piece;
using test::has;

struct GantryFixture : test::KeeperFixture {
  GantryFixture() : KeeperFixture(test::taught_draft("gantry").values) {
    cable.noise_to_arm = [this](const std::string& bytes) {
      sent += bytes;
      return bytes;
    };
  }

  Settings& settings() { return dynamic_cast<SimulatedGrbl&>(arm).settings; }
  void await_grip() {
    for (int tenths = 0; tenths < 600 && arm.board().held() == Piece::none; ++tenths)
      pass_seconds(0.1);
    pass_seconds(0.8);
  }

  std::string sent;
};

TEST_CASE_METHOD(GantryFixture, "A gantry homes before it moves and again after a reset") {
  show("e4");
  finish();
  CHECK(sent.find("$H") < sent.find("G1"));
  cable.reset_board();
  pass_seconds(5);
  sent.clear();
  show("e4 e5");
  finish();
  if (activity() == "halted") keeper->resume();
  finish();
  CHECK_THAT(sent, has("$H"));
  CHECK(board() == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR");
  CHECK(mishaps.empty());
}

TEST_CASE_METHOD(GantryFixture, "A magnet that was left on is switched off before homing") {
  show("e4");
  finish();
  cable.interject("M8\n");
  save();
  restart_bridge();
  sent.clear();
  show("e4 e5");
  finish();
  CHECK(sent.find("M9") < sent.find("$H"));
}

TEST_CASE("A gantry travels above its bins and as high as it can where a lift falls short") {
  calibration::Calibration values = test::taught_draft("gantry").values;
  values.bins[chess::Color::white] = calibration::Pose{-20, -20, -2};
  CHECK(
      visit_program(calibration::Workspace(values), values.squares[Square::e4]).front().target[2] ==
      -2);
  values.bins = {};
  for (calibration::Pose& pose : values.squares.values) pose[2] = -60;
  CHECK(
      visit_program(calibration::Workspace(values), values.squares[Square::e4]).front().target[2] >
      -8);
}

TEST_CASE_METHOD(GantryFixture, "A gantry with a wrong setting is not moved") {
  const auto [number, value, cure] =
      GENERATE(std::tuple(22, 0, "$22=1"), std::tuple(10, 0, "$10=1"), std::tuple(13, 1, "$13=0"),
               std::tuple(130, 200, "$130 is 200"), std::tuple(23, 4, "must home at the top"));
  settings()[number] = value;
  show("e4");
  finish();
  CHECK(activity() == "halted");
  CHECK_THAT(keeper->message(), has(cure));
  CHECK_THAT(sent, !has("$H") && !has("G1"));
}

TEST_CASE_METHOD(GantryFixture, "A soft limit in mid-transfer leaves the piece in doubt") {
  show("e4");
  await_grip();
  settings()[131] = 10;
  finish();
  CHECK_THAT(keeper->message(),
             has("white pawn from e2 to e4") && has("in doubt") && has("alarm 2"));
  settings()[131] = 350;
  arm.board().arrange(games::initial_layout());
  keeper->resume();
  finish();
  CHECK(board() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

TEST_CASE_METHOD(GantryFixture, "A feed hold at the machine halts the gantry with its magnet on") {
  show("e4");
  await_grip();
  cable.interject("!");
  finish();
  CHECK_THAT(keeper->message(), has("stopped at the robot"));
  CHECK(arm.outputs()[3] == 1);
  keeper->resume();
  finish();
  CHECK(board() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

// The answers are those of GRBL 1.1h under simavr, with homing and soft limits on. Its reports are
// cut to their state, and its other lines to their first 12 bytes.
TEST_CASE("The stand-in for GRBL answers as the real one does") {
  test::ManualClock clock;
  SimulatedGrbl grbl(
      clock, {calibration::Workspace(test::taught_draft("gantry")), chess::empty_placement, 1});
  std::string heard;
  const auto port = platform::open_in_lines(
      std::bind_front(&SimulatedGrbl::connect, &grbl), {[&](const std::string& line) {
        if (!line.empty())
          heard += line.substr(0, line.starts_with('<') ? line.find('|') : 12) + ';';
      }});
  const std::string move = "G21 G90 G94 G53 G1 X-100 Y-50 F3000\n";
  const std::string back = "G21 G90 G94 G53 G1 X-5 Y-5 F3000\n";
  const std::vector<std::tuple<std::string, int, std::string>> dialogue = {
      {"?", 50, "<Alarm;"},
      {"!?", 50, "<Alarm;"},
      {move, 50, "error:9;"},
      {"$H\n", 300, ""},
      {"!?", 50, ""},
      {"\x18", 100, "ALARM:6;"},
      {"?", 900, "ok;Grbl 1.1h [';[MSG:'$H'|'$;"},
      {"?", 50, "<Alarm;"},
      {"$H\n", 9000, "ok;"},
      {"?", 50, "<Idle;"},
      {move, 100, "ok;"},
      {"G4 P0\n", 100, ""},
      {"?", 50, "<Run;"},
      {"$G\n", 5000, "ok;[GC:G1 G54 G;ok;"},
      {"?", 50, "<Idle;"},
      {"M8 G4 P0.30\n", 100, ""},
      {"?", 100, "<Idle;"},
      {"", 400, "ok;"},
      {back, 300, "ok;"},
      {"!", 20, ""},
      {"?", 400, "<Hold:1;"},
      {"?", 50, "<Hold:0;"},
      {"G4 P0\n", 3000, ""},
      {"~", 4000, "ok;"},
      {"!", 50, ""},
      {"?", 50, "<Hold:0;"},
      {move, 500, ""},
      {"~", 300, "ok;"},
      {"!", 400, ""},
      {"\x18", 100, "Grbl 1.1h [';"},
      {"?", 50, "<Idle;"},
      {move, 300, "ok;"},
      {"$H\n", 50, "error:8;"},
      {"\x18", 100, "ALARM:3;"},
      {"", 900, "Grbl 1.1h [';[MSG:'$H'|'$;"},
      {"?", 50, "<Alarm;"},
      {"$H\n", 9000, "ok;"},
      {"M3 S100000 G4 P0.30\n", 600, "ok;"},
      {"G99\n", 50, "error:20;"},
      {"G21 G90 G94 G53 G1 X-900 F3000\n", 100, "ALARM:2;"},
      {"\x18", 900, "[MSG:Reset t;"},
      {"?", 100, ""},
      {"\x18", 100, "ok;Grbl 1.1h [';[MSG:'$H'|'$;"},
      {"?", 50, "<Alarm;"},
  };
  for (const auto& [bytes, milliseconds, answer] : dialogue) {
    port->write(bytes);
    clock.pass(platform::Milliseconds(milliseconds));
    INFO(bytes);
    REQUIRE(std::exchange(heard, {}) == answer);
  }
}

TEST_CASE("Narrow pieces pass between two others and wide ones push them aside") {
  const std::vector<Point> wall = {{-40, 40}, {0, 40}, {40, 40}, {80, 40}};
  const auto slide = [&](double base) {
    return calibration::plan_slide({.square = 40, .piece_base = base, .lag = 1}, {0, 0}, {40, 80},
                                   wall, [](Point point) { return point.x > -30 && point.x < 70; })
        .value();
  };
  CHECK(slide(17).aside.empty());
  const calibration::Slide wide = slide(24);
  CHECK(wide.main == calibration::Drag{{0, 0}, {20, 20}, {20, 60}, {40, 80}});
  REQUIRE(wide.aside.size() == 2);
  CHECK(wide.aside[0].back().x == Approx(20 - 26.5).margin(0.5));
  CHECK(wide.aside[1].back().x == Approx(20 + 26.5).margin(0.5));
}

TEST_CASE("The widest pieces that the check allows get across any crowded board") {
  const calibration::Sizes sizes{.square = 40, .piece_base = 26.5, .lag = 2};
  test::Rng rng(3);
  for (int round = 0; round < 25; ++round) {
    std::vector<Point> places;
    for (const Square square : chess::all_squares) places.push_back(middle_of(square, sizes));
    const auto take = [&] {
      std::swap(places[rng.below(places.size())], places.back());
      const Point taken = places.back();
      places.pop_back();
      return taken;
    };
    while (places.size() > 34) take();
    const Point from = take();
    const Point to = take();
    const auto slide = calibration::plan_slide(
        sizes, from, to, places, [](Point point) { return point.x > -21 && point.x < 301; });
    REQUIRE(slide);
    CHECK(slide->main.front() == from);
    CHECK(slide->main.back() == to);
  }
}

}  // namespace
}  // namespace ajeeb::controllers::grbl
