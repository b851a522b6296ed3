#include "engine/chess/geometry.hpp"
#include "engine/chess/sliders.hpp"
#include "engine/perft/chess.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::chess {
namespace {

std::uint64_t count_by_playing(const Position& position, int depth) {
  if (depth == 0) return 1;
  std::uint64_t leaves = 0;
  for (const Move move : position.legal_moves())
    leaves += count_by_playing(position.after(move), depth - 1);
  return leaves;
}

TEST_CASE("The search's moves are those that perft counts") {
  CHECK(count_by_playing(parse_fen(test::kiwipete), 3) == 97'862);
  test::Rng rng(4);
  for (int round = 0; round < 200; ++round) {
    const Position position =
        test::random_game(rng, rng.below(80), test::random_chess960_start(rng)).position();
    REQUIRE(count_by_playing(position, 2) == perft(position, 2));
    const MoveList tactical = position.tactical_moves();
    std::size_t expected = 0;
    for (const Move move : position.legal_moves()) {
      if (!position.is_capture(move) && move.kind() != Move::Kind::promotion) continue;
      REQUIRE(tactical.contains(move));
      ++expected;
    }
    REQUIRE(tactical.size() == expected);
  }
}

template <class Index>
void check_against_rays(Slide slide, const Directions& directions) {
  const SliderTable<Index> table(slide);
  std::mt19937_64 bits(5);
  for (const Square square : all_squares) {
    for (int round = 0; round < 200; ++round) {
      const Bitboard occupied = Bitboard(bits()) & Bitboard(bits());
      REQUIRE(table(square, occupied).bits() == rays(square, directions, occupied).bits());
    }
  }
}

TEST_CASE("Both kinds of slider table agree with walking the rays") {
  check_against_rays<MagicIndex>(Slide::diagonal, diagonal_directions);
  check_against_rays<MagicIndex>(Slide::straight, straight_directions);
  check_against_rays<NativeIndex>(Slide::diagonal, diagonal_directions);
  check_against_rays<NativeIndex>(Slide::straight, straight_directions);
}

}  // namespace
}  // namespace ajeeb::chess
