#include <set>

#include "engine/perft/checkers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/checkers.hpp"

namespace ajeeb::checkers {
namespace {

using test::checkers_game;
using test::has;
using Texts = std::set<std::string>;

Texts moves_in(std::string_view fen) {
  const Position position = parse_fen(fen);
  Texts texts;
  for (const Move move : position.legal_moves()) texts.insert(to_text(position, move));
  return texts;
}

TEST_CASE("The squares of checkers run from b8 to g1") {
  CHECK(square_numbered(1) == Square::b8);
  CHECK(square_numbered(5) == Square::a7);
  CHECK(square_numbered(32) == Square::g1);
  for (const Square square : dark_squares) CHECK(square_numbered(number_of(square)) == square);
}

TEST_CASE("A capture is compulsory and any may be chosen and a jump is finished") {
  CHECK(moves_in("B:W18,19,27:B1,15") == Texts{"15x22", "15x24x31"});
  CHECK(moves_in("B:W10:B15") == Texts{"15-18", "15-19"});
  CHECK(moves_in("B:W10:BK15") == Texts{"15x6"});
}

TEST_CASE("Crowning ends the move") {
  CHECK(moves_in("B:W26,27:B22") == Texts{"22x31"});
  CHECK(moves_in("B:W26,27:BK22") == Texts{"22x31x24"});
  CHECK(to_fen(checkers_game("22x31", "B:W26,27:B22").position()) == "W:W27:BK31");
}

TEST_CASE("Two routes over the same pieces are two moves") {
  const char* const ring = "B:W14,15,22,23:BK10";
  CHECK(moves_in(ring) == Texts{"10x17x26x19x10", "10x19x26x17x10"});
  CHECK(to_fen(checkers_game("10x19x26x17x10", ring).position()) == "W:W:BK10");
  CHECK_THROWS_WITH(checkers_game("10x10", ring), has("ambiguous"));
}

TEST_CASE("No king has more routes than a move can tell apart") {
  for (const Square king : dark_squares) {
    std::vector<Square> prey;
    for (const Square square : dark_squares) {
      if ((rank_of(square) + rank_of(king)) % 2 == 1 && chess::edge_distance(rank_of(square)) > 0 &&
          chess::edge_distance(file_of(square)) > 0)
        prey.push_back(square);
    }
    REQUIRE(prey.size() == 9);
    for (unsigned subset = 0; subset < 512; ++subset) {
      Position position{.pieces = {Bitboard(), Bitboard(king)}, .kings = Bitboard(king)};
      for (std::size_t i = 0; i < prey.size(); ++i) {
        if ((subset >> i & 1) != 0) position.pieces[Color::white] |= Bitboard(prey[i]);
      }
      if (position.legal_moves().size() > 16) FAIL(to_fen(position));
    }
  }
}

TEST_CASE("Counted moves of checkers are those that are listed and their text is read back") {
  chess::Rng rng(7);
  for (int round = 0; round < 60; ++round) {
    for (Game game; !game.ending();) {
      const Position position = game.position();
      const chess::MoveList moves = position.legal_moves();
      std::uint64_t replies = 0;
      for (const Move move : moves) {
        replies += position.after(move).legal_moves().size();
        if (parse_move(position, to_text(position, move)) != move) FAIL(to_fen(position));
      }
      REQUIRE(perft(position, 2) == replies);
      REQUIRE(parse_fen(to_fen(position)).key() == position.key());
      game.play(moves[rng.below(moves.size())]);
    }
  }
}

TEST_CASE("A game of checkers is lost with no move and drawn by repetition or forty moves") {
  CHECK(checkers_game("15x22", "B:W18:B15").ending() == Ending::no_pieces);
  CHECK(checkers_game("", "B:W32:B28").ending() == Ending::no_moves);
  const std::string shuffle = "1-5 32-28 5-1 28-32 ";
  CHECK_FALSE(checkers_game(shuffle, "B:WK32:BK1").ending());
  CHECK(checkers_game(shuffle + shuffle, "B:WK32:BK1").ending() == Ending::third_repetition);

  Position late = parse_fen("B:WK32:BK1,12");
  late.idle_plies = 79;
  for (const std::string move : {"1-5", "12-16"}) {
    Game game(late);
    game.play(parse_move(late, move));
    CHECK((game.ending() == Ending::forty_moves) == (move == "1-5"));
  }
}

TEST_CASE("A FEN of checkers is read in its usual forms") {
  for (const char* const fen :
       {"B:W21-32:B1-12", "B:W21-32:B1-12.", "B:W21-32:B1-12:H0:F1", " b : b1-4, 5-12 : w21-32,"})
    CHECK(parse_fen(fen).key() == Position::initial().key());
  CHECK(to_fen(parse_fen("W:WK3,20:B9,K30")) == "W:WK3,20:B9,K30");
  CHECK_THROWS_WITH(parse_fen("B:W33:B1"), has("'33' is not a square"));
  CHECK_THROWS_WITH(parse_fen("B:W12:B12"), has("given twice"));
  CHECK_THROWS_WITH(parse_fen("B:W3:B12"), has("would be a king"));
  CHECK_THROWS_WITH(parse_fen("B:W20-32:B1"), has("more than 12"));
  CHECK_THROWS_WITH(parse_fen("B:W20:W21"), has("one with B"));
  CHECK_THROWS_WITH(parse_fen("B:W:B1"), has("white has no piece"));
  CHECK_THROWS_WITH(parse_fen("8/8/8/8/8/8/8/8 w"), has("not like"));
}

TEST_CASE("A move of checkers is read as people type it or gets its reason") {
  const char* const fork = "B:W18,19,27:B1,15";
  for (const char* const typed : {"15x24x31", "15x31", "15-24-31", "15 31", "E5 G3 E1", "15X31!"})
    CHECK(to_text(parse_fen(fork), parse_move(parse_fen(fork), typed)) == "15x24x31");
  CHECK_THROWS_WITH(checkers_game("1-5", fork), has("a capture is compulsory") && has("15x22"));
  CHECK_THROWS_WITH(checkers_game("15x24", fork), has("must be finished, as 15x24x31"));
  CHECK_THROWS_WITH(checkers_game("22-18"), has("it is black's move"));
  CHECK_THROWS_WITH(checkers_game("13-17"), has("no piece stands on 13"));
  CHECK_THROWS_WITH(checkers_game("6-10"), has("10 is occupied"));
  CHECK_THROWS_WITH(checkers_game("15-11", "B:W32:B15"), has("only a king moves backwards"));
  CHECK_THROWS_WITH(checkers_game("11-18"), has("one square along a diagonal"));
  for (const char* const typed : {"11", "11-33", "e4-e5", "11-15q", "-"})
    CHECK_THROWS_WITH(checkers_game(typed), has("is not a move"));
}

}  // namespace
}  // namespace ajeeb::checkers
