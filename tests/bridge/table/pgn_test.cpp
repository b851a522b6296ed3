#include "bridge/table/pgn.hpp"

#include "bridge/table/game_file.hpp"
#include "bridge/table/pgn_writer.hpp"
#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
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

TEST_CASE("Games keep their numbers whatever stands between them") {
  CHECK(read_all("My games, 2024\n[Event \"a\"]\n1. e4 1-0 Black resigns\n[Event \"b\"]\n1. d4 1-0 "
                 "*\nThe end") == Games{"e2e4", "d2d4"});
  CHECK(read_all("1. e4 e5\n\n1. d4 1. ... d5 1.c4\n1.f4\n1...f5") ==
        Games{"e2e4 e7e5", "d2d4 d7d5", "c2c4", "f2f4 f7f5"});
  CHECK_THROWS_WITH(read_all("1. e4 {open\n[Event \"b\"]\n1. d4 {a} *"),
                    has("line 1") && has("never closed"));
  CHECK_THROWS_WITH(read_all("Dear Sir"), has("line 1") && has("'Dear'"));
}

TEST_CASE("A game may start from a FEN or be Chess960") {
  CHECK(read_all("[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 9\"]\n9... Kd7 *") == Games{"e8d7"});
  CHECK(read_all("[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n1. O-O *") ==
        Games{"f1g1"});
}

TEST_CASE("A game reads the same however it was typed or typeset") {
  const Games clean = {"e2e4 d7d5 e4d5 c7c5 d5c6 g8f6 c6b7 e7e6 b7a8q f8b4 g1f3 e8g8"};
  for (const char* const text :
       {"1.e4 d5 2.exd5 c5 3.dxc6 e.p. Nf6 4.cxb7 e6 5.bxa8Q Bb4 6.Nf3 0-0 1 - 0",
        "1. e2-e4 d7-d5 2. e4xd5 c7-c5 3. d5xc6ep Ng8-f6 4. c6xb7 e7-e6 5. b7xa8(Q) Bf8-b4 6. "
        "Ng1-f3 o-o",
        "1 e4 d5 2 ed5 c5 3 d:c6 Nf6 N 4 cxb7 e6 5 bxa8/Q Bb4 6 Nf3$1 O-O\x1A",
        "[Event “a”]\n1.\u2009e4 d5 2.\u202Fe×d5 2…c5 3. dxc6 ♞f6± 4. cxb7\u200B e6 5. bxa8=♕ ♝b4 "
        "6. ♘f3 O–O ½–½",
        "1.\te4\fd5\n\n2. exd5(2. e5(2. d3))c5{a}3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Bb4 6. Nf3 "
        "O-O*"}) {
    INFO(text);
    CHECK(read_all(text) == clean);
  }
  CHECK(parse_game("a.pgn",
                   "1. e4 1\x85"
                   "e5 1\x96"
                   "0\r1. d4",
                   2)
            ->record()
            .moves == Games{"d2d4"});
}

TEST_CASE("A PGN is read up to each limit and refused past it") {
  const auto repeated = [](const std::string& text, std::size_t times) {
    return text::join(Games(times, text), "");
  };
  const auto nested = [&](std::size_t depth) {
    return "1. e4\n" + repeated("(1. d4 ", depth) + repeated(")", depth);
  };
  CHECK(read_all(nested(1000)) == Games{"e2e4"});
  CHECK_THROWS_WITH(read_all(nested(1001)), has("line 2") && has("more than 1000 deep"));

  const std::string shuffle = repeated("Nf3 Nf6 Ng1 Ng8 ", 25'000 / 4);
  CHECK(PgnReader(shuffle).next()->moves.size() == 25'000);
  CHECK_THROWS_WITH(read_all(shuffle + "e4"), has("longer than 25000 plies"));

  CHECK(read_all("[A \"" + repeated("a", 90'000) + "\"] e4") == Games{"e2e4"});
  CHECK_THROWS_WITH(read_all("[A \"" + repeated("a", 100'000) + "\"] e4"),
                    has("longer than 100000"));
  CHECK_THROWS_WITH(read_all(repeated("3 - ", 1000)), has("longer than any move"));
  std::string tags;
  for (int number = 0; number <= 1000; ++number) tags += "[T" + std::to_string(number) + " \"\"]\n";
  CHECK_THROWS_WITH(read_all(tags), has("line 1001") && has("more than 1000 tags"));
}

TEST_CASE("A compressed or UTF-16 file is not spoilt by saving to it") {
  const test::TempFolder folder;
  for (const std::string contents : {"PK\x03\x04", "\xFF\xFE*"}) {
    const std::string file = folder.write("games.pgn", contents);
    CHECK_THROWS_WITH(append_game(file, "1. e4 *"), has("name another file"));
    CHECK(test::contents_of(file) == contents);
  }
  CHECK_THROWS_WITH(parse_game("twic.zip", "PK\x03\x04", 1), has("unpack it first"));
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
