#include "engine/chess/fen.hpp"

#include "engine/text/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::chess {
namespace {

using test::has;

std::string reread(const char* fen, Castling castling = Castling::orthodox) {
  return to_fen(parse_fen(fen, castling));
}

TEST_CASE("A FEN is written as it was read") {
  for (const char* const fen :
       {test::kiwipete, "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
        "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"}) {
    CHECK(reread(fen) == fen);
  }
}

TEST_CASE("Missing fields of a FEN take defaults") {
  CHECK(reread("4k3/8/8/8/8/8/4P3/4K3") == "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
  CHECK(reread("4k3/8/8/8/8/8/4P3/4K3 b - - 7") == "4k3/8/8/8/8/8/4P3/4K3 b - - 7 1");
}

TEST_CASE("Rights that cannot be used are dropped") {
  CHECK(reread("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1") == "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
  CHECK(reread("4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1") == "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1");
  CHECK(reread("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1") == "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 1");
}

TEST_CASE("KQkq mean the outermost rooks only in Chess960") {
  const char* const fen = "1r2k3/8/8/8/8/8/8/4K1R1 w Kq - 0 1";
  CHECK(reread(fen, Castling::chess960) == "1r2k3/8/8/8/8/8/8/4K1R1 w Gb - 0 1");
  CHECK(reread(fen) == "1r2k3/8/8/8/8/8/8/4K1R1 w - - 0 1");
}

TEST_CASE("A position that cannot be played from is refused with its defect") {
  CHECK_THROWS_WITH(parse_fen("8/8/8/8/8/8/8/4K3 w"), has("king"));
  CHECK_THROWS_WITH(parse_fen("4k3/8/8/8/8/8/8/3KK3 w"), has("king"));
  CHECK_THROWS_WITH(parse_fen("4k2P/8/8/8/8/8/8/4K3 w"), has("pawn"));
  CHECK_THROWS_WITH(parse_fen("4k3/8/8/8/8/8/4R3/4K3 w"), has("check"));
  CHECK_THROWS_WITH(parse_fen("4k3/8/8/8/8/8/4K3 w"), has("rank"));
  CHECK_THROWS_WITH(parse_fen("4k3/8/8/8/8/8/8/4K3 x"), has("'x'"));
}

TEST_CASE("A position reached by moves is the one that its FEN describes") {
  test::Rng rng(1);
  for (int round = 0; round < 40; ++round) {
    const Game game = test::random_game(
        rng, 150, round % 2 == 0 ? Position::initial() : test::random_chess960_start(rng));
    for (const Position& position : game.positions()) {
      const Position read = parse_fen(to_fen(position));
      REQUIRE(read.key() == position.key());
      REQUIRE(read.in_check() == position.in_check());
      REQUIRE(read.legal_moves().size() == position.legal_moves().size());
    }
  }
}

TEST_CASE("A damaged FEN is refused or can be played from") {
  test::Rng rng(2);
  const std::string letters = "KQRBNPkqrbnp12345678/ -wabcdefgh";
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string fen = test::kiwipete;
    for (std::size_t edits = 1 + rng.below(3); edits > 0; --edits)
      fen[rng.below(fen.size())] = letters[rng.below(letters.size())];
    try {
      const Game game = test::random_game(rng, 6, parse_fen(fen));
      REQUIRE(game.position().board().pieces(PieceType::king).count() == 2);
      ++accepted;
    } catch (const InputError&) {
    }
  }
  CHECK(accepted > 100);
}

}  // namespace
}  // namespace ajeeb::chess
