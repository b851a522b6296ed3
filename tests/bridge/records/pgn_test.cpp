#include "bridge/records/pgn.hpp"

#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::records {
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

TEST_CASE("Castling rights show a game of Chess960 that has no tag for it") {
  const std::string fen = "rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq - 0 1";
  const auto game = parse_game("a.pgn", "[FEN \"" + fen + "\"] 1. O-O d5", 1);
  CHECK(game->fen() == "rnbbqkrn/ppp1pppp/8/3p4/8/8/PPPPPPPP/RNBBQRKN w ga - 0 2");
  CHECK(parse_game("a.pgn", to_pgn(*game), 1)->record() == game->record());
  for (const char* const kind : {"chess", "hidden"}) {
    chess::Rng rng(1);
    CHECK_THAT(games::begin_game({kind, fen}, rng)->fen(), has(" w GAga "));
  }
}

TEST_CASE("Castling rights that are left over from earlier in a game are dropped") {
  const auto start = [](const std::string& tags) {
    return to_game(PgnReader(tags + " *").next().value())->fen();
  };
  const std::string fen = R"([FEN "4k3/8/8/8/8/8/8/1R2K2R w KQkq - 0 1"])";
  CHECK(start(fen) == "4k3/8/8/8/8/8/8/1R2K2R w K - 0 1");
  CHECK(start(R"([Variant "Chess960"])" + fen) == "4k3/8/8/8/8/8/8/1R2K2R w KB - 0 1");
}

TEST_CASE("A start that cannot be used is refused in words and is not repeated") {
  for (const auto& [start, cause] : std::map<std::string, std::string>{
           {"4k3/8/8/8/8/8/8/4K2R w K–", "'–' is not a castling right"},
           {"4k3/8/8/8/8/8/8/4♔3", "'♔' is not a piece"},
           {"8/8/8/8/8/8/8/4K3 w", "black has no king"},
           {"4k3/8/8/8/8/8/4K3 w", "8 ranks"},
           {"B:W21:B1", "a position of checkers"}}) {
    CHECK_THROWS_WITH(games::make_game({.start = start}), has(cause) && !has(start.substr(0, 7)));
  }
  CHECK_THROWS_WITH(games::make_game({"checkers", "B:W12:B12"}),
                    has("12 is given twice") && !has("B:W"));
  CHECK_THROWS_WITH(games::make_game({"checkers", test::kiwipete}), has("a position of chess"));
  CHECK_THROWS_WITH(games::parse_layout("8/8/8/8/8/8/8/9"),
                    has("'9' is not a piece") && !has("8/8"));
}

TEST_CASE("A move in a file is refused with the reason and no FEN") {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"1. e4 e5 2. Ke3", "the king on e1 cannot reach e3"},
           {"[Variant \"hidden\"] 1. Bc4", "the way to c4 is blocked"},
           {"1. e4 e5 2. nf3", "Nf3 is one"},
           {"1. d4 d5 2. Nf3 Nf6 3. Nd2", "ambiguous: it could be N"}}) {
    CHECK_THROWS_WITH(read_all(text), has(cause) && !has("/"));
  }
}

TEST_CASE("A null move is refused by that name") {
  for (const std::string null : {"Z0", "z0", "--", "--!?", "0000", "@@@@", "null", "pass"}) {
    for (const std::string& text :
         {"1. e4 " + null + " 2. d4", "1." + null + " e5 *\n", "1. 11-15 " + null + " 2. 8-11"}) {
      INFO(text);
      CHECK_THROWS_WITH(read_all(text), has("line 1") && has("null move"));
    }
    CHECK(read_all("1. e4 (1. " + null + " e5) c5") == Games{"e2e4 c7c5"});
  }
}

TEST_CASE("Castling with zeros is not taken for a double forfeit") {
  CHECK(read_all("[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w KQkq\"] 1. 0-0-0 0-0 2. Kb1") ==
        Games{"e1c1 e8g8 c1b1"});
}

TEST_CASE("A game at odds has the ordinary rules") {
  CHECK(read_all(R"([Variant "Odds Chess"]
[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"] 1. Rb1)") == Games{"a1b1"});
}

TEST_CASE("No control in a tag is passed on") {
  const auto game = parse_game("a.pgn", "[White \"O\x92Kelly\x1B[2J\u009B\"] 1. e4", 1);
  CHECK(game->roster().at("White") == "O’Kelly [2J›");
  CHECK_THROWS_WITH(parse_game("a.pgn", "[Variant \"\x91x\u0090\"] 1. e4", 1), has("'‘x\uFFFD'"));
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

TEST_CASE("No slip in the moves silently gives another game") {
  const Games clean = {"e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"};
  for (const char* const moves :
       {"1.\te4\t{best}\n1.\t...\te5\n2.\tNf3 Nc6 3. Bc4 Bc5 4. O-O",
        "1. e4 e5 2. Nf3 Nc6\n1. Bc4 Bc5 4. O-O 1-0", "1. e4 e5 2. Nf3* Nc6 3. Bc4 Bc5 4. 00 *",
        "1. e4 e5 2.N f3 2... ♞ c6 3. B c4 B c5 4 O-O",
        "1. e4 e5 2. Nf3 [2. f4 {\"a\"} exf4 [2... d5]] Nc6\n[Diagram]\n3. Bc4 Bc5 4. O-O",
        "1. e4 e5 [1... c5 is the \"Sicilian\"] 2. Nf3 Nc6 3. Bc4 [%clk 0:01:00] Bc5 4. O-O",
        "1. e4 e5 2. **Nf3** Nc6 * 3. Bc4 * Bc5\n* 4. O-O 1-0.",
        "] [Site \"b\"],\n> [Round \"1\"]\n>\n> 1. e4, e5, 2. Nf3 Nc6\n> 3. Bc4 Bc5 4. O-O",
        "[White \"?\"] [White \"b\"] e4 e5 31 Nf3 Nc6 32 Bc4 Bc5 33 O-O *\n\nNf6 is usual.",
        "1. e4 2. e5 3. Nf3 N 4. Nc6 5. Bc4 6. Bc5 7. O-O"}) {
    INFO(moves);
    CHECK(read_all(std::string("[Event \"a\"]\n") + moves) == clean);
  }
  CHECK(read_all("D2-D4 D7-D5 C1-D2 G8-F6 B2-B4") == Games{"d2d4 d7d5 c1d2 g8f6 b2b4"});
  CHECK(read_all("d4 d5 Bd2 Nf6 B2b4") == Games{"d2d4 d7d5 c1d2 g8f6 d2b4"});

  for (const auto& [moves, cause] : std::map<std::string, std::string>{
           {"2. Nf3 N c6", "'N c6' may be a knight's move"},
           {"2. К f3", "'К f3'"},
           {"2. Nf3 1.25 Nc6", "'25'"},
           {"2. Nf3 Nc6 5. d3 d6", "missing between the numbers 2 and 5"},
           {"2. Nf3 {good Nc6 3. Bc4 {a} d6", "} seems to be missing"},
           {"2. Nf3 Nc6; 3. Bc4", "would hide the next moves"},
           {"2. Nf3 Nc6 1-0 3. Bc4", "go on after the result"},
           {"2. Sf3", "pieces are written K"},
           {"2. Nf3 Nc6 1. d4 exd4", "move 1 comes again"}}) {
    CHECK_THROWS_WITH(read_all("[Event \"a\"] 1. e4 e5\n" + moves), has("line 2") && has(cause));
  }
  CHECK_THROWS_WITH(read_all("1. 11-15 2319 *"), has("'2319'"));
}

TEST_CASE("A title above the moves is passed over but a position is not") {
  CHECK(read_all("[pgn]My game, round 2\n1. e4 e5 *[/pgn]") == Games{"e2e4 e7e5"});
  CHECK(read_all("Old Fourteenth\n1. 11-15, 23-19, *") == Games{"11-15 23-19"});
  CHECK_THROWS_WITH(read_all("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4"), has("[FEN"));
  CHECK_THROWS_WITH(read_all("1. Sf3 1. e4"), has("'Sf3'"));
  CHECK_THROWS_WITH(read_all("1. Sf3 d5 *\n[Event \"b\"]\n1. c4"), has("'Sf3'"));
  CHECK_THROWS_WITH(read_all("FEN: 4k3/8/8/8/8/8/4P3/4K3 w\n[Event \"a\"]\n1. e4"), has("[FEN"));
  CHECK_THROWS_WITH(read_all("B:W32:B11\n1. 11-15"), has("[FEN"));
  CHECK_THROWS_WITH(read_all("[FEN 4k3/8/8/8/8/8/4P3/4K3 w]\n1. e4"), has("not a tag"));
  CHECK_THROWS_WITH(read_all("[FEN \"7k/4P3/8/8/8/8/8/4K3 w\"] 1. e8"), has("promotion in full"));
}

TEST_CASE("Losing any whole move of a numbered game is noticed") {
  test::Rng rng(12);
  for (int round = 0; round < 200; ++round) {
    const chess::Game game = test::random_game(rng, 20);
    const std::size_t lost = 1 + rng.below(8);
    std::string text;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      if (ply / 2 == lost) continue;
      if (ply % 2 == 0) text += std::to_string(ply / 2 + 1) + ". ";
      text += to_san(game.positions()[ply], game.moves()[ply]) + ' ';
    }
    if (game.moves().size() == 20) REQUIRE_THROWS_WITH(read_all(text), has("moves are missing"));
  }
}

TEST_CASE("Neither a remark nor a game with no moves shifts the numbers of games") {
  CHECK(read_all("1. e4 1-0\n\nBetter was 3. Nf3 here\n\n[Event \"b\"]\n1. d4 * d4 is bad") ==
        Games{"e2e4", "d2d4"});
  CHECK(read_all("[White \"a\"]\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w\"]\n\n[White \"b\"]\n\n1. Nf3 *") ==
        Games{"", "g1f3"});
  CHECK(read_all("[FEN \"4k3/8/8/8/8/8/8/4K3 w\"]\n[FEN \"4k3/8/8/8/8/8/8/K7 w\"]\nKa2") ==
        Games{"", "a1a2"});
  CHECK(read_all("[White \"a\"]\n[White \"a\"]\n1. e4\n\n1. d4") == Games{"e2e4", "d2d4"});
}

TEST_CASE("Games without tags stay apart and keep their numbers if one is faulty") {
  CHECK(read_all("1. e4 e5\n\n1. {a} d4 d5\n\n1. N f3") == Games{"e2e4 e7e5", "d2d4 d7d5", "g1f3"});
  CHECK(read_all("e4 e5*\nd4 d5*\n") == Games{"e2e4 e7e5", "d2d4 d7d5"});
  CHECK_THROWS_WITH(parse_game("a", "e4 e5 1-0\nd4 Sf6 c4 0-1\nc4 c5", 2), has("'Sf6'"));
  CHECK(read_all("http://a/b/c/d/e/f\n[Event \"a\"] e4 *\nIt ends 4k3/8/8/8/8/8/8/4K3\n[Event "
                 "\"b\"] d4") == Games{"e2e4", "d2d4"});
}

TEST_CASE("What a file holds counts for more than its extension") {
  CHECK(parse_game("a.pdn", "1. e4 *", 1)->kind().name == "chess");
  CHECK(parse_game("a.pdn", "[FEN \"4k3/8/8/8/8/8/8/K7 w\"] *", 1)->kind().name == "chess");
  CHECK(parse_game("a.pdn", "[Event \"a\"] *", 1)->kind().name == "checkers");
  CHECK(parse_game("a.pgn", "1. 11-15 *", 1)->kind().name == "checkers");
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
  CHECK(PgnReader(shuffle).next()->main_line.moves().size() == 25'000);
  CHECK_THROWS_WITH(read_all(shuffle + "e4"), has("longer than 25000 plies"));

  CHECK(read_all("[A \"" + repeated("a", 90'000) + "\"] e4") == Games{"e2e4"});
  CHECK_THROWS_WITH(read_all("[A \"" + repeated("a", 100'000) + "\"] e4"),
                    has("longer than 100000"));
  CHECK_THROWS_WITH(read_all(repeated("3 - ", 1000)), has("longer than any move"));
  std::string tags;
  for (int number = 0; number <= 1000; ++number) tags += "[T" + std::to_string(number) + " \"\"]\n";
  CHECK_THROWS_WITH(read_all(tags), has("line 1001") && has("more than 1000 tags"));
}

TEST_CASE("A file that cannot take a game is not spoilt by saving to it") {
  const test::TempFolder folder;
  for (const std::string contents :
       {"PK\x03\x04", "\xFF\xFE*", "\3757zXZ", "Rar!", "\177ELF\2\1"}) {
    const std::string file = folder.write("games.pgn", contents);
    CHECK_THROWS_WITH(append_game(file, "1. e4 *"), has("name another file"));
    CHECK(test::contents_of(file) == contents);
  }
  CHECK_THROWS_WITH(parse_game("twic.zip", "PK\x03\x04", 1), has("unpack it first"));
  CHECK_THROWS_WITH(parse_game("a.pgn", R"({\rtf1 1. e4})", 1), has("rich text"));
  CHECK_THROWS_WITH(append_game(folder.write("arm.json", "{}"), "1. e4 *"),
                    has("name another file"));
  append_game(folder.write("games.txt", "[Event \"a\"] *"), "1. e4 *");
  CHECK(find_game(folder / "games.txt", 2).played_through()->plies() == 1);
}

TEST_CASE("A bad PGN is refused with the line") {
  CHECK_THROWS_WITH(read_all("1. e4 e5\n2. Ke3"), has("line 2") && has("'Ke3'"));
  CHECK_THROWS_WITH(read_all("1. e4\n-- 2. d4"), has("line 2"));
  CHECK_THROWS_WITH(read_all("\n1. e4 {open\n\n"), has("line 2") && has("never closed"));
  CHECK_THROWS_WITH(read_all("\n1. e4 (1. d4\n\n[Event \"x\"]"),
                    has("line 2") && has("never closed"));
  CHECK_THROWS_WITH(read_all("[Event \"x\n1. e4"), has("line 1") && has("not a tag"));
  CHECK_THROWS_WITH(read_all("[Variant \"Atomic\"]\n1. e4"), has("'Atomic'"));
  CHECK_THROWS_WITH(read_all("[Variant \"Atomic960\"]\n1. e4"), has("'Atomic960'"));
}

TEST_CASE("A damaged PGN is read or refused with a line") {
  test::Rng rng(11);
  const std::string marks = "[]{}()\";%\\\n $*.-1e";
  for (int round = 0; round < 3000; ++round) {
    std::string text = annotated;
    for (std::size_t edits = 1 + rng.below(3); edits > 0; --edits)
      text[rng.below(text.size())] = marks[rng.below(marks.size())];
    text.resize(text.size() - rng.below(2) * rng.below(text.size()));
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
      games::make_game({.start = "4k3/8/8/8/8/8/8/5KR1 b G - 0 9", .moves = {"e8d7", "f1g1"}});
  CHECK(to_pgn(*game, {{"White", "A \"B\"\nC\\"}}) == R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C\\"]
[Black "?"]
[Result "*"]
[FEN "4k3/8/8/8/8/8/8/5KR1 b G - 0 9"]
[SetUp "1"]
[Variant "fischerandom"]

9... Kd7 10. O-O *

)");
}

}  // namespace
}  // namespace ajeeb::records
