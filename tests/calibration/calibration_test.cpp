#include "calibration/check/check.hpp"
#include "calibration/check/error_map.hpp"
#include "calibration/file/reader.hpp"
#include "calibration/file/writer.hpp"
#include "calibration/mechanisms/polar/default_profile.hpp"
#include "engine/chess/bitboard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Square;
using test::even_table;
using test::has;
using test::replaced;

TEST_CASE("A table of squares takes the rest from the reference arm") {
  const Calibration calibration = test::calibration_of(even_table());
  CHECK(calibration.squares[Square::h8][base_joint] == 222);
  CHECK(calibration.squares[Square::h8][height_joint] == 30.5);
  CHECK(calibration.rest[base_joint] == 212);
  CHECK(calibration.bins[chess::Color::white].value()[base_joint] == 260);
  CHECK(std::lround(calibration.servos[base_joint].pulse_for(135)) == 1500);
  CHECK(std::lround(calibration.claw.pulse_for(270)) == 2000);
}

TEST_CASE("A table loads as people edit it") {
  std::string json = replaced(even_table(), "\"a1\"", "\"version\": 1, // mine\r\n\"A1\"");
  json = "\xEF\xBB\xBF" + replaced(json, "\n}", ",\n}");
  const test::TempFolder folder;
  CHECK(load(folder.write("my arm.json", json)).squares[Square::a1][reach_joint] == 190);
}

TEST_CASE("A bad table is refused with the square or the line") {
  const auto with = [](const std::string& from, const std::string& to) {
    return test::calibration_of(replaced(even_table(), from, to));
  };
  CHECK_THROWS_WITH(with("\"a1\": [180, 190, 27],", ""), has("no angles for a1"));
  CHECK_THROWS_WITH(with("\"a2\"", "\"a1\""), has("line 3") && has("twice"));
  CHECK_THROWS_WITH(with("\"a2\"", "\"i9\""), has("'i9' is not a square"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 190]"), has("'a1'") && has("three numbers"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180 190, 27]"), has("line 2"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[280, 190, 27]"), has("a1") && has("outside 0 to 270"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 190, 35]"), has("a1") && has("carrying height"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 100, 27]"), has("a1") && has("about 190"));
  CHECK_THROWS_WITH(with("{", "{\"version\": 5,"), has("version"));
  CHECK_THROWS(test::calibration_of("[1, 2]"));
}

TEST_CASE("The default profile passes its own check") {
  CHECK(check(load_draft("default")).empty());
}

TEST_CASE("The reference arm's table loads and a wrong digit in it is found") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const Calibration real = load(file);
  CHECK(real.squares[Square::a1][reach_joint] == 185);
  const Draft draft = load_draft(file);
  const Degrees slip = GENERATE(10, -10, 90);
  for (const Square square : chess::all_squares) {
    if (slip == 90 && file_of(square) != rank_of(square)) continue;
    for (const Joint joint : polar_joints) {
      Draft mistyped = draft;
      mistyped.values.squares[square][joint] += slip;
      const std::vector<Problem> problems = check(mistyped);
      INFO(name_of(square) << ' ' << joint << ' ' << slip);
      REQUIRE_FALSE(problems.empty());
      for (const Problem& problem : problems)
        REQUIRE_THAT(problem.text, has(name_of(square) + ": "));
    }
  }
}

// A released format: later releases must still read this text.
std::string version_2() {
  return R"({"version": 2,
    "servos": {"base": {"range": 300, "pulses": [2400, 600], "rising_speed": 80, "falling_speed": 70.5}},
    "rest": [200, 100, 40], "claw": {"open": 20, "closed": 60}, "grip_heights": {"King": 2, "pawn": -1.5},
    "bins": {"white": [250, 150, 20]}, "slots": {"white": [[240, 120, 28], [240, 130, 28]]},
    "spare_queens": true, "unverified": ["B2"], "untaught": ["rest"],
    "squares": )" +
         even_table() + "}";
}

TEST_CASE("A calibration of version 2 opens whole and is written without loss") {
  const Draft draft = parse_draft(version_2());
  const Calibration values = checked(draft);
  CHECK(values.servos[base_joint] == Servo{300, 2400, 600, 80, 70.5});
  CHECK(values.servos[base_joint].pulse_for(100) == 1800);
  CHECK(values.servos[reach_joint].rising_speed == 67);
  CHECK(values.rest == Pose{200, 100, 40});
  CHECK(values.claw_closed == 60);
  CHECK(values.grip_heights[chess::PieceType::pawn] == -1.5);
  CHECK(values.bins[chess::Color::black] == Pose{150, 150, 15});
  CHECK(values.slots[chess::Color::white].at(1) == Pose{240, 130, 28});
  CHECK(values.spare_queens);
  CHECK(values.unverified == chess::Bitboard(Square::b2));
  CHECK(draft.taught_parts == std::set{Part::open_claw, Part::closed_claw, Part::white_bin,
                                       Part::white_slots, Part::spare_queens});

  const Draft again = parse_draft(to_json(draft));
  CHECK(again.values == values);
  CHECK(again.taught_parts == draft.taught_parts);
}

TEST_CASE("A mistake in the full format is refused with its line or its place") {
  const auto with = [](const std::string& from, const std::string& to) {
    return test::calibration_of(replaced(version_2(), from, to));
  };
  CHECK_THROWS_WITH(with("rising_speed", "rising_sped"),
                    has("line 2: 'rising_sped'") && has("rising_speed"));
  CHECK_THROWS_WITH(with("2400", "3400"), has("line 2: 'pulses'") && has("400 to 2600"));
  CHECK_THROWS_WITH(with("70.5", "0"), has("line 2: 'falling_speed'"));
  CHECK_THROWS_WITH(with("[200, 100", "[200, 280"),
                    has("line 3: 'rest'") && has("reach angle 280"));
  CHECK_THROWS_WITH(with("\"bins\"", "\"rest\""), has("line 4: 'rest' is given twice"));
  CHECK_THROWS_WITH(with("\"B2\"", "\"B9\""), has("line 5") && has("'B9'"));
  CHECK_THROWS_WITH(with("\"a2\"", "\"A1\""),
                    has("line 8: a1: it is given twice") && has("no angles for a2"));
  CHECK_THROWS_WITH(with("[240, 130", "[240, 120"),
                    has("white slot 2: it is in the same place as white slot 1"));
  CHECK_THROWS_WITH(with("\"King\": 2", "\"King\": 9.5"), has("a8") && has("grip height of 9.5"));
  CHECK_THROWS_WITH(with("[250, 150", "[350, 150"), has("white bin"));
  CHECK_THROWS_WITH(with("[250, 150", "[201, 150"), has("white bin: it is over the board"));
  CHECK_THROWS_WITH(with("[240, 130", "[183, 185"), has("white slot 2: it is over the board"));
}

TEST_CASE("The map shows a wrong square with its error") {
  Draft draft = load_draft("default");
  draft.values.squares[Square::c5][reach_joint] += 12;
  const std::string svg = draw_map(draft, check(draft));
  const std::size_t start = svg.find("<g id=\"c5\">");
  CHECK_THAT(svg.substr(start, svg.find("</g>", start) - start),
             has("reach +12.0") && has("implausible"));
  CHECK(svg.find("implausible") == svg.rfind("implausible"));
}

}  // namespace
}  // namespace ajeeb::calibration
