#include "engine/chess/notation.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::chess {
namespace {

using test::has;

std::string san(const char* fen, const char* move) {
  const Position position = parse_fen(fen);
  return to_san(position, parse_uci_move(position, move));
}

std::string coordinates(const char* fen, const char* move, Castling castling = Castling::orthodox) {
  return to_uci(parse_move(parse_fen(fen), move), castling);
}

TEST_CASE("SAN says only as much as is needed") {
  const char* const queens = "1k6/8/8/8/4Q2Q/8/8/K6Q w";
  CHECK(san(queens, "e4e1") == "Qee1");
  CHECK(san(queens, "h1e1") == "Q1e1");
  CHECK(san(queens, "h4e1") == "Qh4e1");
  CHECK(san("4k3/8/8/b7/8/2N5/8/4K1N1 w", "g1e2") == "Ne2");  // The other knight is pinned.
  CHECK(san("r3k3/1P6/8/8/8/8/8/4K3 w", "b7a8q") == "bxa8=Q+");
  CHECK(san("6k1/8/6K1/8/8/8/8/R7 w", "a1a8") == "Ra8#");
  CHECK(san(test::kiwipete, "e1c1") == "O-O-O");
}

TEST_CASE("Moves are read as people write them") {
  for (const char* const text : {"O-O", "0-0", "e1g1", "e1h1"})
    CHECK(coordinates(test::kiwipete, text) == "e1g1");
  for (const char* const text : {"Nxf7", "Nf7!?", "Ne5xf7", "e5f7", "e5-f7"})
    CHECK(coordinates(test::kiwipete, text) == "e5f7");
  for (const char* const text : {"e8=N", "e8N", "e7e8n"})
    CHECK(coordinates("7k/4P3/8/8/8/8/8/K7 w", text) == "e7e8n");
  CHECK(coordinates("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6e.p.") == "e5d6");
  CHECK(coordinates(test::kiwipete, "O-O", Castling::chess960) == "e1h1");
}

TEST_CASE("A move that is illegal or ambiguous is refused by name") {
  CHECK_THROWS_WITH(parse_move(Position::initial(), "e5"), has("'e5'"));
  CHECK_THROWS_WITH(parse_uci_move(Position::initial(), "e2e5"), has("'e2e5'"));
  CHECK_THROWS_WITH(parse_move(parse_fen("1k6/8/8/8/4Q2Q/8/8/K6Q w"), "Qe1"), has("'Qe1'"));
  CHECK_THROWS(parse_uci_move(parse_fen("7k/4P3/8/8/8/8/8/K7 w"), "e7e8"));
}

TEST_CASE("Every legal move is read back from each notation") {
  test::Rng rng(3);
  for (int round = 0; round < 10; ++round) {
    const Game game = test::random_game(
        rng, 120, round % 2 == 0 ? Position::initial() : test::random_chess960_start(rng));
    for (const Position& position : game.positions()) {
      for (const Move move : position.legal_moves()) {
        INFO(to_fen(position) << ' ' << to_san(position, move));
        REQUIRE(parse_move(position, to_san(position, move)) == move);
        REQUIRE(parse_move(position, to_uci(move, Castling::orthodox)) == move);
        REQUIRE(parse_uci_move(position, to_uci(move, Castling::chess960)) == move);
      }
    }
  }
}

}  // namespace
}  // namespace ajeeb::chess
