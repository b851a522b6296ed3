#include "bridge/table/pgn.hpp"

#include "bridge/table/pgn_writer.hpp"
#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::table {
namespace {

using test::has;
using Games = std::vector<std::string>;

Games read_all(std::string_view text) {
  Games games;
  PgnReader reader{std::string(text)};
  while (const auto game = reader.next())
    games.push_back(text::join(to_game(*game)->record().moves, " "));
  return games;
}

const char* const annotated = R"(% an escaped line
[Event "A \"quoted\" ] name"]

[Site "C:\"]
[White "An "unescaped" name"] [Black ""]

{Before (the) first move} 1.e4! $1 e5 {[%clk 0:03:00]
[not a tag]} 2. Nf3 (2. f4 {a ) bracket} exf4 (2... d5)) 2... Nc6?! ; 3. d4
3.Bb5 +- 1-0
)";

TEST_CASE("Only a game's main line is read") {
  CHECK(read_all(annotated) == Games{"e2e4 e7e5 g1f3 b8c6 f1b5"});
}

TEST_CASE("Games are told apart without tags or results") {
  CHECK(read_all("1. e4 * 1. d4 1/2-1/2 1. c4") == Games{"e2e4", "d2d4", "c2c4"});
  CHECK(read_all("[Event \"a\"]\n[Event \"b\"]\n1. e4\n[Event \"c\"]\n1. d4") ==
        Games{"", "e2e4", "d2d4"});
  CHECK(read_all(" \n").empty());
}

TEST_CASE("A game may start from a FEN or be Chess960") {
  CHECK(read_all("[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 9\"]\n9... Kd7 *") == Games{"e8d7"});
  CHECK(read_all("[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n1. O-O *") ==
        Games{"f1g1"});
}

TEST_CASE("A bad PGN is refused with the line") {
  CHECK_THROWS_WITH(read_all("1. e4 e5\n2. Ke3"), has("line 2") && has("'Ke3'"));
  CHECK_THROWS_WITH(read_all("1. e4\n-- 2. d4"), has("line 2"));
  CHECK_THROWS_WITH(read_all("\n1. e4 {open\n\n"), has("line 2") && has("never closed"));
  CHECK_THROWS_WITH(read_all("\n1. e4 (1. d4\n\n[Event \"x\"]"),
                    has("line 2") && has("never closed"));
  CHECK_THROWS_WITH(read_all("[Event \"x\n1. e4"), has("line 1") && has("not a tag"));
  CHECK_THROWS_WITH(read_all("[Variant \"Atomic\"]\n1. e4"), has("'Atomic'"));
}

TEST_CASE("A damaged PGN is read or refused with a line") {
  test::Dice dice(11);
  const std::string marks = "[]{}()\";%\\\n $*.-1e";
  for (int round = 0; round < 3000; ++round) {
    std::string text = annotated;
    for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits)
      text[dice.below(text.size())] = marks[dice.below(marks.size())];
    text.resize(text.size() - dice.below(2) * dice.below(text.size()));
    try {
      const Games games = read_all(text);
      REQUIRE(games.size() < 10);
    } catch (const InputError& error) {
      REQUIRE(std::string(error.what()).starts_with("line "));
    }
  }
}

TEST_CASE("A game is written in the export format") {
  const auto game =
      make_game({.start = "4k3/8/8/8/8/8/8/5KR1 b G - 0 9", .moves = {"e8d7", "f1g1"}});
  CHECK(to_pgn(*game, {{"White", "A \"B\"\nC\\"}}) == R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C\\"]
[Black "?"]
[Result "*"]
[FEN "4k3/8/8/8/8/8/8/5KR1 b G - 0 9"]
[SetUp "1"]
[Variant "Chess960"]

9... Kd7 10. O-O *

)");
}

}  // namespace
}  // namespace ajeeb::table
