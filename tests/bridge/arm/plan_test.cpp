#include "bridge/arm/plan.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::arm {
namespace {

using Steps = std::vector<std::string>;

Steps plan_for(const char* fen, const char* move) {
  const chess::Game game = test::game_of(move, fen);
  const Plan plan = make_plan(game.start().placement(), game.position().placement());
  Steps steps;
  for (const Transfer& transfer : plan.transfers)
    steps.push_back(name_of(transfer.from) + (transfer.to ? name_of(*transfer.to) : " off"));
  if (!plan.requests.empty()) steps.push_back(describe(plan.requests));
  return steps;
}

TEST_CASE("Each kind of move is planned from the difference that it makes") {
  CHECK(plan_for(test::kiwipete, "a3") == Steps{"a2a3"});
  CHECK(plan_for(test::kiwipete, "Nxf7") == Steps{"f7 off", "e5f7"});
  CHECK(plan_for(test::kiwipete, "O-O") == Steps{"e1g1", "h1f1"});
  CHECK(plan_for(test::kiwipete, "O-O-O") == Steps{"e1c1", "a1d1"});
  CHECK(plan_for("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6") == Steps{"d5 off", "e5d6"});
  CHECK(plan_for("r6k/1P6/8/8/8/8/8/4K3 w", "bxa8=Q") ==
        Steps{"a8 off", "b7a8", "take the white pawn off a8 and put a white queen on a8"});
}

TEST_CASE("A king and rook that trade places go through a free square") {
  CHECK(plan_for("4k3/8/8/8/8/8/PPPPPPPP/5KR1 w G", "O-O") == Steps{"g1h1", "f1g1", "h1f1"});
}

TEST_CASE("A plan leads from any board to any other") {
  test::Dice dice(12);
  const auto any_layout = [&] {
    return test::random_game(dice, dice.below(3) * dice.below(80),
                             test::random_chess960_start(dice))
        .position()
        .placement();
  };
  for (int round = 0; round < 500; ++round) {
    const Layout first = any_layout();
    const Layout wanted = any_layout();
    INFO(to_fen(first) << " to " << to_fen(wanted));
    const Plan plan = make_plan(first, wanted);
    Layout board = first;
    for (const Transfer& transfer : plan.transfers) {
      REQUIRE(board[transfer.from] == transfer.piece);
      REQUIRE(board[transfer.from] != wanted[transfer.from]);
      board[transfer.from] = Piece::none;
      if (transfer.to) REQUIRE(std::exchange(board[*transfer.to], transfer.piece) == Piece::none);
    }
    for (const Request& request : plan.requests) {
      const auto count = [&](const Layout& layout) {
        return std::count(layout.values.begin(), layout.values.end(), request.wanted);
      };
      REQUIRE(count(first) < count(wanted));
      REQUIRE(std::exchange(board[request.square], request.wanted) == request.replaces);
    }
    REQUIRE(board == wanted);
  }
}

}  // namespace
}  // namespace ajeeb::arm
