#include "bridge/robot/virtual_board.hpp"

#include "calibration/file/reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::robot {
namespace {

using Angles = std::array<double, 4>;

constexpr double up = 35;
constexpr double open = 12;
constexpr double closed = 50;

/// The board, or the first mishap, after these frames. In the table a1 is [180, 190, 27], a2 is
/// [180, 181, 27.5] and a3 is [180, 172, 28].
std::string outcome(const std::vector<Angles>& frames) {
  VirtualBoard board(calibration::Workspace(test::calibration_of(test::even_table())),
                     chess::parse_placement("8/8/8/8/8/8/P7/R7"));
  for (const auto& [base, reach, height, claw] : frames) {
    if (const auto mishap = board.observe({{{base, reach, height}, claw}})) return *mishap;
  }
  return to_fen(board.layout());
}

std::string carry_from_a1(const Angles& to) {
  return outcome({{180, 190, up, open},
                  {180, 190, 27, closed},
                  {180, 190, up, closed},
                  {to[0], to[1], up, closed},
                  to});
}

TEST_CASE("The virtual board moves a piece by the poses alone") {
  CHECK(carry_from_a1({180, 172, 28, open}) == "8/8/8/8/8/R7/P7/8");
  CHECK(carry_from_a1({260, 150, 15, open}) == "8/8/8/8/8/8/P7/8");
}

TEST_CASE("The virtual board reports what a real arm must not do") {
  CHECK(carry_from_a1({180, 181, 27.5, open}) ==
        "the claw dropped the white rook on a2, which was occupied");
  CHECK(carry_from_a1({183, 172, 28, open}) == "the claw dropped the white rook on no square");
  CHECK(outcome({{180, 172, up, open}, {180, 172, 28, closed}}) == "the claw gripped air on a3");
  CHECK(outcome({{180, 172, 30, open}, {181, 172, 30, open}}) ==
        "the claw travelled below carrying height");
}

}  // namespace
}  // namespace ajeeb::robot
