#include "calibration/check.hpp"
#include "calibration/default_profile.hpp"
#include "calibration/file.hpp"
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
  const Calibration calibration = parse(even_table());
  CHECK(calibration.squares[Square::h8].base == 222);
  CHECK(calibration.squares[Square::h8].height == 30.5);
  CHECK(calibration.rest.base == 212);
  CHECK(calibration.bins[chess::Color::white].base == 260);
  CHECK(std::lround(calibration.base.pulse_for(135)) == 1500);
  CHECK(std::lround(calibration.claw.pulse_for(270)) == 2000);
}

TEST_CASE("A table loads as people edit it") {
  std::string json = replaced(even_table(), "\"a1\"", "\"version\": 1, // mine\r\n\"A1\"");
  json = "\xEF\xBB\xBF" + replaced(json, "\n}", ",\n}");
  const test::TempFolder folder;
  CHECK(load(folder.write("my arm.json", json)).squares[Square::a1].reach == 190);
}

TEST_CASE("A bad table is refused with the square or the line") {
  const auto with = [](const std::string& from, const std::string& to) {
    return parse(replaced(even_table(), from, to));
  };
  CHECK_THROWS_WITH(with("\"a1\": [180, 190, 27],", ""), has("no angles for a1"));
  CHECK_THROWS_WITH(with("\"a2\"", "\"a1\""), has("line 3") && has("twice"));
  CHECK_THROWS_WITH(with("\"a2\"", "\"i9\""), has("'i9' is not a square"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 190]"), has("'a1'") && has("three numbers"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180 190, 27]"), has("line 2"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[280, 190, 27]"), has("a1") && has("outside 0 to 270"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 190, 35]"), has("a1") && has("carrying height"));
  CHECK_THROWS_WITH(with("[180, 190, 27]", "[180, 100, 27]"), has("a1") && has("about 190"));
  CHECK_THROWS_WITH(with("{", "{\"version\": 2,"), has("version"));
  CHECK_THROWS(parse("[1, 2]"));
}

TEST_CASE("The default profile passes its own check") { CHECK_NOTHROW(check(default_profile())); }

TEST_CASE("The reference arm's table loads and a wrong digit in it is found") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const Calibration real = load(file);
  CHECK(real.squares[Square::a1].reach == 185);
  for (const Square square : chess::all_squares) {
    Calibration mistyped = real;
    mistyped.squares[square].reach += 20;
    CHECK_THROWS_WITH(check(mistyped), has(name_of(square) + ":"));
  }
}

}  // namespace
}  // namespace ajeeb::calibration
