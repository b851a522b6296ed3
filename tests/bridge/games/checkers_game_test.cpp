#include "bridge/games/checkers_game.hpp"

#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "bridge/robot/plan.hpp"
#include "calibration/file/reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/checkers.hpp"

namespace ajeeb::games {
namespace {

using test::has;

std::unique_ptr<Game> from_pdn(std::string_view text) {
  return records::to_game(records::PgnReader(std::string(text)).next().value());
}

std::string arm_steps(const char* fen, const char* move, const robot::Storage& storage) {
  const CheckersGame game(test::checkers_game(move, fen));
  const robot::Plan plan = robot::make_plan(game.snapshot(0).layout, storage, game.now().layout);
  std::string steps;
  for (const robot::Transfer& transfer : plan.transfers) steps += describe(transfer) + "; ";
  for (const robot::PieceRequest& request : plan.requests) steps += describe(request);
  return steps;
}

TEST_CASE("PDN is written with Black first and a win for Black as 1-0") {
  const CheckersGame game(test::checkers_game("23-18 15x22", "W:W23:B15"));
  CHECK(game.result()->text() == "black wins by taking every piece");
  CHECK_THAT(records::to_pgn(game), has("[GameType \"21\"]") && has("[FEN \"W:W23:B15\"]") &&
                                        has("[Result \"1-0\"]") &&
                                        has("\n1... 23-18 2. 15x22 *\n"));
  CHECK(from_pdn(records::to_pgn(game))->record() == game.record());
}

TEST_CASE("PDN 3.0 has a jump by its ends unless another has the same") {
  const CheckersGame plain(test::checkers_game("15x24x31", "B:W19,27,21:B15"));
  CHECK_THAT(records::to_pgn(plain), has("\n1. 15x31 *\n"));
  CHECK(plain.last_move() == "1. 15x24x31");
  const CheckersGame forked(test::checkers_game("2x11x18", "B:W6,7,14,15:B2"));
  CHECK_THAT(records::to_pgn(forked), has("\n1. 2x11x18 *\n"));
}

TEST_CASE("PDN with every landing square and a result for an end means the same") {
  const auto game = from_pdn(R"([Result "1-0"]
[FEN "B:W19,27,21:B15"]
[GameType "21"]
[SetUp "1"]

1. 15x24x31 1-0
)");
  CHECK(game->fen() == "W:W21:BK31");
  CHECK(game->result().value().winner == Side::black);
}

TEST_CASE("Each form in PDN's reading grammar is read") {
  for (const char* const text :
       {"1.11-15(!?)22-18(?) 2.15x22$7 25:18", "1.11-15!22-18?!2.15x22 2...25 : 18",
        "01. 11\t-\n15 22-18 02. 15\nx22 ... 25x18...",
        "[Event \"a\"] % 9-13\n1. % 9-13\n11-15% (\n22-18 (23-19 % )\n) 2. 15x22 25x18 % 8-11",
        "[ Event\n\"two\nlines \\\" \"\n]\n11-15 22-18 15x22 25x18",
        "[GameType \"21,B,8,8,N1,0\"] f6e5 c3-d4 e5:c3 b2xd4",
        R"(/FEN "W:W1:B32"/ /FEN "B:W21-32:B01-12"/11-15 22-18 (/FEN "B:W5:B1"/ 1-6) 15x22 25x18)",
        "[FEN \"?:B1-4:W21-32:B5-12.\"] 11-15 22-18 15x22 25x18"}) {
    INFO(text);
    CHECK(from_pdn(text)->record().moves ==
          std::vector<std::string>{"11-15", "22-18", "15x22", "25x18"});
  }
  CHECK(from_pdn("[FEN \"?:W22:B1\"] 22-18")->fen() == "B:W18:B1");
  CHECK(from_pdn("[GameType \"21\"] [FEN \"W:WKg1:Bb8\"]")->fen() == "W:WK32:B1");

  records::PgnReader forfeit("11-15 0-0 9-13 *");
  CHECK(records::to_game(forfeit.next().value())->result().value().text() ==
        "both sides lose, as recorded");
  CHECK(records::to_game(forfeit.next().value())->last_move() == "1. 9-13");
}

TEST_CASE("A setup in mid-game is refused and not passed over") {
  CHECK_THROWS_WITH(from_pdn("11-15\n/FEN \"W:W22:B1\"/ 22-18"), has("line 2") && has("mid-game"));
  CHECK_THROWS_WITH(from_pdn("11-15/FEN \"B::\"/ 9-13"), has("null move"));
  CHECK_THROWS_WITH(from_pdn("11-15 /FEN W:W22:B1/"), has("a setup is not like"));
}

TEST_CASE("Another kind of draughts is refused by its name") {
  for (const auto& [text, name] : std::map<std::string, std::string>{
           {"1. 33-28 *\n", "international draughts"},
           {"1. 32-28 19-23 2. 28x19 14x23 3. 37-32 2-0", "international draughts"},
           {"[FEN \"W:W31-50:B1-20\"]", "international draughts"},
           {"1. c3-d4", "Russian"},
           {"1.a3b4", "Russian"},
           {"[FEN \"W:Wa1,c3:Bb8\"]", "Russian"},
           {"1. 21-18 10-14", "Italian"},
           {"[FEN \"W:W22:B26,1\"] 1. c3:e1", "Russian"},
           {"[FEN \"W:W32:B7\"] 1. 32-28 7-12 2. 28-33", "international draughts"},
           {"[GameType \"40,W,10,10,N2,0\"]", "Frisian"}}) {
    INFO(text);
    CHECK_THROWS_WITH(records::parse_game("a.pdn", text, 1), has("line 1") && has(name));
  }
  CHECK(records::parse_game("a.pdn", "1. 33-28 *\n1. 11-15 *", 2)->last_move() == "1. 11-15");
  CHECK(records::parse_game("a.pdn", "[FEN \"W:W22:B1:H40:F35\"] 22-18", 1)->plies() == 1);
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
  const MoveDescription description =
      CheckersGame(test::checkers_game("", "B:W19,27:B15")).display().describe_legal_moves().at(0);
  CHECK(description.path == std::vector<std::string>{"e5", "g3", "e1"});
  CHECK(description.spoken == "15 jumps to 24, to 31, and is crowned");
}

TEST_CASE("The arm removes each jumped man and crowns from a slot or asks") {
  CHECK(arm_steps("B:W19,27:B15", "15x31", {}) ==
        "the white man from f2 to the bin; the white man from f4 to the bin; the black man from e5 "
        "to e1; "
        "take the black man off e1 and put a black king on e1");
  const robot::Storage spares =
      robot::Storage::fresh(calibration::load("default"), parse_layout(test::checkers_start));
  CHECK(arm_steps("B:W20:B27", "27-31", spares) ==
        "the black man from f2 to black slot 2; the black king from black slot 1 to e1; ");
}

TEST_CASE("The arm never passes a chessman off as a checker or overfills the board") {
  Layout board = initial_layout();
  robot::Storage storage = robot::Storage::parse("MMMMMMMMMMMM/").value();
  const Layout wanted = parse_layout(test::checkers_start);
  const robot::Plan plan = robot::make_plan(board, storage, wanted);
  for (const robot::Transfer& transfer : plan.transfers) {
    CHECK(is_checker(transfer.piece) == std::holds_alternative<chess::Square>(transfer.to));
    apply(transfer, board, storage);
    CHECK_NOTHROW(parse_layout(to_fen(board)));
  }
  CHECK(plan.requests.size() == 12);
}

}  // namespace
}  // namespace ajeeb::games
