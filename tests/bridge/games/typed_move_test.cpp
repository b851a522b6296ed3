#include "engine/chess/typed_move.hpp"

#include "bridge/games/chess_variant.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::games {
namespace {

using test::has;

std::string typed(std::string_view text, std::string_view fen = chess::initial_fen) {
  return to_uci(read_typed_move(chess::parse_fen(fen), text), chess::Castling::orthodox);
}

TEST_CASE("A move is read as people type it") {
  for (const char* const text : {"e2-e4", "E2 E4", "e2e4", " e4 ", "E4", "e2 - e4", "e4!?"})
    CHECK(typed(text) == "e2e4");
  for (const char* const text : {"Nf3", "nf3", "NF3", "Ng1-f3", "g1f3"})
    CHECK(typed(text) == "g1f3");
  for (const char* const text : {"0-0", "O-O", "o-o", "e1g1", "e1-h1"})
    CHECK(typed(text, test::kiwipete) == "e1g1");
  CHECK(typed("0-0-0", test::kiwipete) == "e1c1");
  for (const char* const text : {"e7-e8=N", "e8n", "E7 E8 N", "e8=N"})
    CHECK(typed(text, "8/4P3/8/8/8/k7/8/K7 w") == "e7e8n");
}

TEST_CASE("A first b is the pawn or the bishop as SAN has it") {
  const char* const both = "7k/8/8/8/8/2p5/1P1B4/K7 w";
  CHECK(typed("bxc3", both) == "b2c3");
  CHECK(typed("Bxc3", both) == "d2c3");
  CHECK(typed("be3", both) == "d2e3");
  CHECK(typed("B2 B4", both) == "b2b4");
}

TEST_CASE("An illegal move gets its reason") {
  CHECK_THROWS_WITH(typed("e4e5"), has("no piece stands on e4"));
  CHECK_THROWS_WITH(typed("e7e5"), has("it is white's move, and e7 holds a black pawn"));
  CHECK_THROWS_WITH(typed("Bc4"), has("the way to c4 is blocked"));
  CHECK_THROWS_WITH(typed("Nd2"), has("your own pawn stands on d2"));
  CHECK_THROWS_WITH(typed("g1g3"), has("the knight on g1 cannot reach g3"));
  CHECK_THROWS_WITH(typed("e2d3"), has("diagonally only to capture"));
  CHECK_THROWS_WITH(typed("e4=Q"), has("only a pawn on the last rank promotes"));
  CHECK_THROWS_WITH(typed("O-O"), has("in the way of castling"));
  CHECK_THROWS_WITH(typed("O-O", "4k3/8/8/8/8/8/8/4K2R w -"), has("has moved"));
  CHECK_THROWS_WITH(typed("O-O", "4kr2/8/8/8/8/8/8/4K2R w K"), has("through check"));
  CHECK_THROWS_WITH(typed("O-O", "3kr3/8/8/8/8/8/8/4K2R w K"), has("out of check"));
  CHECK_THROWS_WITH(typed("Rh2", "3kr3/8/8/8/8/8/8/4K2R w K"), has("still be in check"));
  CHECK_THROWS_WITH(typed("Kf1", "4kr2/8/8/8/8/8/8/4K3 w"), has("would be in check on f1"));
  CHECK_THROWS_WITH(typed("Nc3", "3kr3/8/8/8/8/8/4N3/4K3 w"), has("knight on e2 is pinned"));
  CHECK_THROWS_WITH(typed("Qd4", "3k4/8/8/8/8/8/8/4K3 w"), has("you have no queen"));
  CHECK_THROWS_WITH(typed("Rd1", "3k4/8/8/8/8/8/4K3/R6R w"), has("Rad1") && has("Rhd1"));
  CHECK_THROWS_WITH(typed("hello"), has("'hello' is not a move"));
}

TEST_CASE("Every way that the bridge writes a move is read back as that move") {
  test::Rng rng(6);
  for (int round = 0; round < 12; ++round) {
    chess::Game game(round % 2 == 0 ? chess::Position::initial()
                                    : test::random_chess960_start(rng));
    while (game.moves().size() < 120 && !game.position().legal_moves().empty()) {
      const chess::Position& position = game.position();
      for (const chess::Move move : position.legal_moves()) {
        const MoveDescription description = describe_move(position, move);
        for (const std::string& text : {description.move, description.written, description.plain}) {
          if (read_typed_move(position, text) != move) FAIL(text << " in " << to_fen(position));
        }
      }
      game.play(test::random_move(rng, position));
    }
    CHECK(game.moves().size() > 10);
  }
}

TEST_CASE("Any text is a legal move or is refused with a reason") {
  test::Rng rng(7);
  const chess::Position position = chess::parse_fen(test::kiwipete);
  const chess::MoveList legal = position.legal_moves();
  const std::string_view letters = "abcdefgh12345678NBRQKPOo0x-= +#\xFF";
  for (int round = 0; round < 20'000; ++round) {
    std::string text(rng.below(7), ' ');
    for (char& letter : text) letter = letters[rng.below(letters.size())];
    try {
      const chess::Move move = read_typed_move(position, text);
      CHECK(std::count(legal.begin(), legal.end(), move) == 1);
    } catch (const InputError& error) {
      if (std::string_view(error.what()).find(" is ") == std::string_view::npos) FAIL(error.what());
    }
  }
}

TEST_CASE("A move is put into words") {
  const auto words = [](std::string_view move, std::string_view fen) {
    const chess::Position position = chess::parse_fen(fen);
    return describe_move(position, chess::parse_move(position, move)).spoken;
  };
  CHECK(words("Nxe5", "4k3/8/8/4p3/8/5N2/8/4K3 w") == "knight takes e5");
  CHECK(words("O-O-O", test::kiwipete) == "castles queenside");
  CHECK(words("Rad1", "3k4/8/8/8/8/8/4K3/R6R w") == "rook on a1 to d1, check");
  CHECK(words("exd6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6") == "pawn takes d6 en passant");
  CHECK(words("e8=N", "8/4P3/8/8/8/k7/8/K7 w") == "pawn to e8, and becomes a knight");
}

}  // namespace
}  // namespace ajeeb::games
