#include "bridge/records/openings.hpp"

#include "bridge/games/chess_game.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::records {
namespace {

TEST_CASE("An opening is named by the last known position in any order of moves") {
  const OpeningNames names(R"([ECO "A40"] [Opening "Queen's pawn"] 1. d4 *
[ECO "D02"] [Opening "Queen's pawn"] [Variation "two knights"] 1. d4 d5 2. Nf3 Nf6 *)");
  const auto name = [&](const char* moves) {
    return names.of(games::ChessGame(test::game_of(moves))).text();
  };
  CHECK(name("d4 h6") == "A40 Queen's pawn");
  CHECK(name("Nf3 Nf6 d4 d5 h3") == "D02 Queen's pawn: two knights");
  CHECK(name("e4").empty());
}

}  // namespace
}  // namespace ajeeb::records
