#include "bridge/games/game.hpp"
#include "engine/chess/fen.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::games {
namespace {

/// When the flag of the side to move falls.
bool is_lost_on_time(const std::string& fen, const std::string& kind = "chess") {
  chess::Rng rng(1);
  const std::unique_ptr<Game> game = begin_game({kind, fen}, rng);
  return time_forfeit(*game).winner == ~game->now().to_move;
}

// The verdicts are those of has_insufficient_material in python-chess.
TEST_CASE("A flag fall is a draw if the other side's men cannot mate") {
  for (const auto& [fen, is_lost] :
       std::map<std::string, bool>{{"4k3/8/8/8/8/8/8/Q3K3 w", false},
                                   {"1n2k3/8/8/8/8/8/8/Q3K3 w", false},
                                   {"1n2k3/8/8/8/8/8/8/QQ2K3 w", false},
                                   {"1b2k3/8/8/8/8/8/8/Q3K3 w", false},
                                   {"1b2k3/8/8/8/8/8/8/R3K3 w", false},
                                   {"1b1bk3/8/8/8/8/8/8/R1B1K3 w", false},
                                   {"1n2k3/8/8/8/8/8/8/R3K3 w", true},
                                   {"1n2k3/8/8/8/8/8/8/QB2K3 w", true},
                                   {"1n2k3/8/8/8/8/8/8/N3K3 w", true},
                                   {"1n2k3/8/8/8/8/8/P7/4K3 w", true},
                                   {"1nn1k3/8/8/8/8/8/8/4K3 w", true},
                                   {"1b2k3/8/8/8/8/8/8/1B2K3 w", true},
                                   {"1b2k3/8/8/8/8/8/8/N3K3 w", true},
                                   {"1b2k3/8/8/8/8/8/P7/4K3 w", true},
                                   {"1bb1k3/8/8/8/8/8/8/4K3 w", true},
                                   {"4k3/7p/8/8/8/8/8/Q3K3 w", true},
                                   {"q3k3/8/8/8/8/8/8/1N2K3 b", false}}) {
    INFO(fen);
    CHECK(is_lost_on_time(fen) == is_lost);
  }
}

TEST_CASE("A flag fall is a draw if the position leaves the other side no mate") {
  // White's only move takes the queen.
  CHECK(!is_lost_on_time("4k3/8/8/8/8/8/P5q1/7K w"));
  CHECK(is_lost_on_time("4k3/8/8/8/8/8/P4q2/7K w"));
  // Neither king can get past the pawns, until one pair is gone.
  CHECK(!is_lost_on_time("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"));
  CHECK(is_lost_on_time("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w"));
}

TEST_CASE("A side that goes on to mate would have won on time before") {
  test::Rng rng(5);
  int mates = 0;
  while (mates < 3) {
    const chess::Game game = test::random_game(rng, 300);
    if (game.ending() != chess::Ending::checkmate) continue;
    ++mates;
    for (const std::size_t back : {2U, 4U})
      CHECK(is_lost_on_time(to_fen(game.positions().at(game.moves().size() - back))));
  }
}

TEST_CASE("In the other games a flag fall follows their own ways of winning") {
  CHECK(is_lost_on_time("B:W21:BK1,K2,K3", "checkers"));
  // A rook of 4 fails to take a bishop of 6 that gives check.
  CHECK(is_lost_on_time("1b2k3/8/8/8/8/8/8/R3K3 w", "hidden"));
  CHECK(!is_lost_on_time("1n2k3/8/8/8/8/8/8/Q3K3 w", "hidden"));
  CHECK(!is_lost_on_time("4k3/8/8/8/8/8/8/R3K3 w", "hidden"));
}

}  // namespace
}  // namespace ajeeb::games
