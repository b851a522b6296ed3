#include "calibration/file/reader.hpp"
#include "calibration/mechanisms/polar/outliers.hpp"
#include "tests/calibration/arms.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::calibration {
namespace {

TEST_CASE("Nine squares of the real table give the rest within 2 degrees RMS and 5 at worst") {
  const std::string file = test::outside_data("arm/controlMovements.json");
  if (file.empty()) return;
  const SquarePoses real = load(file).squares;
  for (int way = 0; way < 64; way += 3) {
    const test::FitError error = test::fit_error(real, test::nine_squares(way));
    INFO(way);
    CHECK(error.rms <= 2);
    CHECK(error.worst <= 5);
  }
}

TEST_CASE("Nine squares of another arm give the rest within a degree wherever it stands") {
  int way = 0;
  for (const test::TwoLinkArm& other : test::other_arms) {
    INFO(other.board);
    CHECK(test::fit_error(other.table(), test::nine_squares(way += 9)).worst <= 1);
    CHECK(find_outliers(other.table(), chess::all_squares, chess::all_squares).empty());
  }
}

TEST_CASE("A fit leaves taught values alone and marks the others") {
  Draft draft = load_draft("default");
  draft.given = test::nine_squares(0);
  const Pose taught{draft.values.squares[chess::Square::a1][base_joint] + 1.234, 150, 20};
  draft.values.squares[chess::Square::a1] = taught;
  complete(draft);
  CHECK(draft.values.squares[chess::Square::a1] == taught);
  CHECK(draft.values.unverified == ~test::nine_squares(0));

  draft.values.unverified = ~(chess::Bitboard::rank(0) | chess::Bitboard::rank(1));
  CHECK_THROWS_WITH(complete(draft), test::has("each quarter"));
}

}  // namespace
}  // namespace ajeeb::calibration
