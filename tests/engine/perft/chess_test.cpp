#include "engine/perft/chess.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::chess {
namespace {

// The counts are those of the Chess Programming Wiki's page "Perft Results".
TEST_CASE("Perft gives the published counts") {
  CHECK(perft(Position::initial(), 0) == 1);
  CHECK(perft(Position::initial(), 5) == 4'865'609);
  CHECK(perft(parse_fen(test::kiwipete), 4) == 4'085'603);
  CHECK(perft(parse_fen("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w"), 5) == 674'624);
  CHECK(perft(parse_fen("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq"), 4) ==
        422'333);
  CHECK(perft(parse_fen("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ"), 4) == 2'103'487);
}

}  // namespace
}  // namespace ajeeb::chess
