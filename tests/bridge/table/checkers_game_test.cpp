#include "bridge/table/checkers_game.hpp"

#include "bridge/arm/plan.hpp"
#include "bridge/table/pgn.hpp"
#include "bridge/table/pgn_writer.hpp"
#include "calibration/file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/checkers.hpp"

namespace ajeeb::table {
namespace {

using test::has;

std::unique_ptr<Game> from_pdn(std::string_view text) {
  return to_game(PgnReader(std::string(text)).next().value());
}

std::string arm_steps(const char* fen, const char* move, const arm::Storage& storage) {
  const CheckersGame game(test::checkers_game(move, fen));
  const arm::Plan plan = arm::make_plan(game.snapshot(0).layout, storage, game.now().layout);
  std::string steps;
  for (const arm::Transfer& transfer : plan.transfers) steps += describe(transfer) + "; ";
  return steps + describe(plan.requests);
}

TEST_CASE("PDN is written with Black first and a win for Black as 1-0") {
  const CheckersGame game(test::checkers_game("23-18 15x22", "W:W23:B15"));
  CHECK(game.result()->text() == "black wins by taking every piece");
  CHECK_THAT(to_pgn(game), has("[GameType \"21\"]") && has("[FEN \"W:W23:B15\"]") &&
                               has("[Result \"1-0\"]") && has("\n1... 23-18 2. 15x22 1-0"));
  CHECK(from_pdn(to_pgn(game))->record() == game.record());
}

TEST_CASE("PDN is read as it is really written") {
  const std::vector<std::string> moves = {"11-15", "22-18", "15x22", "25x18", "8-11"};
  for (const char* const text :
       {"1. 11-15 22-18 2. 15x22 25x18 3.  8-11 *",
        R"([GameType "21,B,8,8,N1,0"] 1.11-15! 22-18 2.15-22* 25x18 {best} (26x17) 3.8-11 1-1)",
        "11- 15 22-18 15x 22 25:18 8-11 2-0", "1. 11 - 15 22 -18 2. 15 x 22 25x18 3. 8-11 0-0",
        "1. 11-15 22-18 2. 15x22 25x18 3. 8-11*\n\n1. 9-13"})
    CHECK(from_pdn(text)->record().moves == moves);
  CHECK_THROWS_WITH(from_pdn("[GameType \"20\"]\n1. 32-28"),
                    has("line 1") && has("checkers is 21"));
  CHECK_THROWS_WITH(from_pdn("1. 11 15 23 19 *"), has("like 11-15"));
  CHECK_THROWS_WITH(from_pdn("1. 11-15 22-18\n2. 8-11"), has("line 2") && has("compulsory"));
}

TEST_CASE("A move of checkers has its route and its words") {
  const MoveCard card = CheckersGame(test::checkers_game("", "B:W19,27:B15")).legal_cards().at(0);
  CHECK(card.path == std::vector<std::string>{"e5", "g3", "e1"});
  CHECK(card.spoken == "15 jumps to 24, to 31, and is crowned");
}

TEST_CASE("The arm removes each jumped man and crowns from a slot or asks") {
  CHECK(arm_steps("B:W19,27:B15", "15x31", {}) ==
        "the white man from f2 to the bin; the white man from f4 to the bin; the black man from e5 "
        "to e1; "
        "take the black man off e1 and put a black king on e1");
  const arm::Storage spares =
      arm::Storage::fresh(calibration::load("default"), parse_layout(test::checkers_start));
  CHECK(arm_steps("B:W20:B27", "27-31", spares) ==
        "the black man from f2 to black slot 2; the black king from black slot 1 to e1; ");
}

TEST_CASE("The arm never passes a chessman off as a checker or overfills the board") {
  Layout board = initial_layout();
  arm::Storage storage = arm::Storage::parse("MMMMMMMMMMMM/").value();
  const Layout wanted = parse_layout(test::checkers_start);
  const arm::Plan plan = arm::make_plan(board, storage, wanted);
  for (const arm::Transfer& transfer : plan.transfers) {
    CHECK(is_checker(transfer.piece) == std::holds_alternative<chess::Square>(transfer.to));
    apply(transfer, board, storage);
    CHECK_NOTHROW(parse_layout(to_fen(board)));
  }
  CHECK(plan.requests.size() == 12);
}

}  // namespace
}  // namespace ajeeb::table
