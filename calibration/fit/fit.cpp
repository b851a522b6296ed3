#include "calibration/fit/fit.hpp"

#include <fmt/core.h>

#include "engine/text/errors.hpp"

namespace ajeeb::calibration {
namespace {

using chess::Bitboard;
using chess::Square;

/// Whether three of the squares make a triangle with over a third of the area that three corners of
/// the board make.
bool spans_the_board(Bitboard squares) {
  constexpr int least_doubled_area = 18;
  for (const Square one : squares) {
    for (const Square two : squares) {
      for (const Square three : squares) {
        if ((file_of(two) - file_of(one)) * (rank_of(three) - rank_of(one)) -
                (rank_of(two) - rank_of(one)) * (file_of(three) - file_of(one)) >=
            least_doubled_area)
          return true;
      }
    }
  }
  return false;
}

}  // namespace

Anchors nine_anchors() {
  return {{Square::a1, Square::d1, Square::h1, Square::h4, Square::h8, Square::e8, Square::a8,
           Square::a5, Square::e4},
          covers_each_quarter,
          "at least 6, with one in each quarter of the board. The best are the corners, the middle "
          "of each edge, and the centre"};
}

bool covers_each_quarter(Bitboard squares) {
  constexpr int fewest_squares = 6;
  constexpr Bitboard near_a1(0x0F0F0F0F);
  const auto in_quarter = [&](int shift) {
    return (squares & Bitboard(near_a1.bits() << shift)).any();
  };
  return squares.count() >= fewest_squares && in_quarter(0) && in_quarter(4) && in_quarter(32) &&
         in_quarter(36);
}

Anchors corner_anchors() {
  return {{Square::a1, Square::h1, Square::a8},
          spans_the_board,
          "three that lie far apart. The best are a1, h1 and a8"};
}

void complete(Draft& draft) {
  const Mechanism& mechanism = *draft.values.mechanism;
  const Bitboard taught = draft.taught();
  if (!mechanism.anchors.suffice(taught)) {
    throw InputError(
        fmt::format("the other squares cannot be computed from the {} taught so far. Teach {}",
                    taught.count(), mechanism.anchors.requirement));
  }
  const auto fitted = mechanism.predict_squares(draft.values, taught);
  draft.given = taught;
  for (const Square square : ~taught) {
    draft.values.squares[square] = fitted[square].value_or(Pose());
    if (fitted[square]) draft.given |= Bitboard(square);
  }
  draft.values.unverified = draft.given & ~taught;
}

}  // namespace ajeeb::calibration
