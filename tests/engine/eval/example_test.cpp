#include "engine/players/alpha_beta.hpp"
#include "mobility.hpp"  // Cut from docs/evaluators.md by CMake.
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

TEST_CASE("The evaluator in the manual's example plays") {
  // The rook sees a2 to a8 and b1 to e1.
  const chess::Game game = test::game_of("", "7k/8/8/8/8/8/8/R3K3 w");
  CHECK(Mobility::evaluate(game.position()) == 500 + 5 * 11);
  CHECK(total(Mobility::explain(game.position())) == 555);

  const search::Control control;
  search::TranspositionTable table(1);
  const chess::Game morphy = test::game_of("", "kbK5/pp6/1P6/8/8/8/8/R7 w");
  const auto lines =
      search::AlphaBeta<Mobility>().search({morphy, {.mate = 2}, control, {}, table, {}});
  CHECK(to_san(morphy.position(), lines.front().moves.front()) == "Ra6");
}

}  // namespace
}  // namespace ajeeb::eval
