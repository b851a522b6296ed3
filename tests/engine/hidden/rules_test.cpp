#include <set>

#include "engine/hidden/game.hpp"
#include "engine/text/errors.hpp"
#include "engine/uci/hidden_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::hidden {
namespace {

using test::has;

Game refereed(const std::string& fen, const std::string& deal, const std::string& moves,
              FailedCapture rule = FailedCapture::attacker_falls) {
  Game game(chess::parse_fen(fen), rule);
  const Values values = parse_values(deal, game.start());
  for (text::Words words(moves); !words.done();)
    game.play(parse_move(game.position(), words.next()), values);
  return game;
}

bool last_fails(const std::string& fen, const std::string& deal, const std::string& moves) {
  return refereed(fen, deal, moves).attempts().back().failed;
}

TEST_CASE("A deal shuffles within each kind and has 1344 forms a side") {
  chess::Rng rng(1);
  std::set<std::string> seen;
  for (int round = 0; round < 20'000; ++round)
    seen.insert(to_text(
        restricted(deal(chess::Position::initial(), rng), Bitboard::rank(0) | Bitboard::rank(1))));
  CHECK(seen.size() == 1344);
  CHECK(seen.contains(test::white_values));
}

TEST_CASE("Men of a FEN are drawn from their kind and surplus ones count as promoted") {
  chess::Rng rng(2);
  std::set<std::string> seen;
  const chess::Position start = chess::parse_fen("k7/8/8/8/8/8/8/1NQQK3 w");
  for (int round = 0; round < 100; ++round)
    seen.insert(to_text(restricted(deal(start, rng), Bitboard::rank(0))));
  CHECK(seen == std::set<std::string>{"b1=5 c1=8 d1=9 e1=10", "b1=5 c1=9 d1=8 e1=10",
                                      "b1=7 c1=8 d1=9 e1=10", "b1=7 c1=9 d1=8 e1=10"});
}

TEST_CASE("A capture needs at least the defender's value") {
  const std::string fen = "4k3/8/8/3p4/4P3/8/8/4K3 w";
  CHECK_FALSE(last_fails(fen, "e1=10 e8=10 e4=4 d5=3", "exd5"));
  CHECK_FALSE(last_fails(fen, "e1=10 e8=10 e4=4 d5=4", "exd5"));
  CHECK(last_fails(fen, "e1=10 e8=10 e4=4 d5=6", "exd5"));
}

TEST_CASE("Taking a queen or en passant or with promotion always succeeds") {
  CHECK_FALSE(last_fails("4k3/8/8/3q4/4P3/8/8/4K3 w", "e1=10 e8=10 e4=3 d5=9", "exd5"));
  CHECK_FALSE(last_fails("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e1=10 e8=10 e5=3 d5=8", "exd6"));
  const std::string fen = "rr5k/P7/8/8/8/8/8/4K3 w";
  const std::string deal = "e1=10 h8=10 a7=3 a8=4 b8=8";
  CHECK_FALSE(last_fails(fen, deal, "axb8=N"));
  CHECK(last_fails(fen, deal, "axb8=N Rxb8"));  // It is now worth 8.
  CHECK_FALSE(last_fails(fen, deal, "axb8=Q Rxb8"));
}

TEST_CASE("Values go with the men through castling") {
  const std::string fen = "2b3k1/8/8/8/8/8/8/R3K2R w KQ";
  const std::string deal = "e1=10 a1=4 h1=8 g8=10 c8=6";
  CHECK(last_fails(fen, deal, "O-O-O Bd7 Rxd7"));
  CHECK_FALSE(last_fails(fen, deal, "O-O Bf5 Rxf5"));
}

TEST_CASE("A fallen attacker leaves with its castling right and restarts the count") {
  const Game game =
      refereed("4k3/7b/8/8/8/8/8/R3K2R w KQ - 30 40", "e1=10 a1=8 h1=4 e8=10 h7=6", "Rxh7");
  CHECK(to_fen(game.position()) == "4k3/7b/8/8/8/8/8/R3K3 b Q - 0 40");
  CHECK(game.position().key() == chess::parse_fen(to_fen(game.position())).key());
  CHECK_FALSE(game.result());
}

TEST_CASE("A fall that leaves the king attacked loses whatever else is attacked") {
  // The pinned rook takes its pinner, and its fall also uncovers the bishop on the black king.
  const Game game = refereed("4r3/7k/8/8/4R3/8/2B5/4K3 w", "e1=10 e4=4 c2=6 h7=10 e8=8", "Rxe8");
  CHECK(game.result().value().winner == Color::black);
  CHECK(game.legal_moves().empty());
}

TEST_CASE("A refused capture moves nothing and is barred for the turn") {
  const std::string start(chess::initial_fen);
  const Game game = refereed(start, test::whole_deal, "e4 d5 exd5", FailedCapture::refused);
  CHECK(to_fen(game.position()) == "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
  CHECK(game.legal_moves().size() == 30);
  CHECK_THROWS_WITH(refereed(start, test::whole_deal, "e4 d5 exd5 exd5", FailedCapture::refused),
                    has("already been refused"));
  CHECK_NOTHROW(refereed(start, test::whole_deal, "e4 d5 exd5 a3 a6 exd5", FailedCapture::refused));
}

TEST_CASE("With every move refused it is mate or stalemate") {
  const auto cause = [](const char* fen, const char* deal, const char* move) {
    const auto result = refereed(fen, deal, move, FailedCapture::refused).result();
    return std::string(result ? result->cause : "");
  };
  CHECK(cause("6k1/6B1/8/8/8/8/6PP/r6K w", "h1=10 g2=3 h2=3 g7=6 g8=10 a1=8", "Bxa1") ==
        "checkmate");
  CHECK(cause("6k1/6B1/8/8/8/8/6PP/r6K w", "h1=10 g2=3 h2=3 g7=6 g8=10 a1=4", "Bxa1").empty());
  CHECK(cause("7k/8/8/pp6/P7/8/5q2/7K w", "h1=10 a4=3 h8=10 f2=9 a5=3 b5=4", "axb5") ==
        "stalemate");
}

TEST_CASE("The dialect tells a player only the opponent's values") {
  const Game game = refereed(std::string(chess::initial_fen), test::whole_deal, "e4 d5 exd5 e5");
  CHECK(uci::hidden_position_command(game, parse_values(test::whole_deal, game.start()),
                                     Color::white) ==
        "position startpos values " + test::black_values + " moves e2e4 d7d5 e4d5? e7e5");
}

TEST_CASE("A bad position in the dialect is refused with the cause") {
  const auto cause = [](const std::string& words) -> std::string {
    try {
      static_cast<void>(uci::parse_hidden_position(text::Words(words), chess::Castling::orthodox,
                                                   FailedCapture::attacker_falls));
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  const std::string start = "startpos values " + test::black_values;
  const auto with = [&](const char* from, const char* to) {
    return cause(test::replaced(start, from, to));
  };
  CHECK(cause(start + " moves e2e4 d7d5 e4d5?").empty());
  CHECK_THAT(cause("startpos moves e2e4"), has("needs the opponent's values"));
  CHECK_THAT(with("a7=3", "a7=11"), has("'a7=11'") && has("3 to 10"));
  CHECK_THAT(with("a7=3", "a7:3"), has("'a7:3'"));
  CHECK_THAT(with("a7=3", ""), has("no value for the black pawn on a7"));
  CHECK_THAT(with("a7=3", "a7=5"), has("a7=5 cannot be dealt"));
  CHECK_THAT(with("a7=3", "a7=3 a6=3"), has("'a6=3'") && has("empty"));
  CHECK_THAT(with("a7=3", "a7=3 a7=3"), has("second"));
  CHECK_THAT(with("a7=3", test::white_values.c_str()), has("a7"));
  CHECK_THAT(cause("startpos values " + test::whole_deal), has("both sides"));
  CHECK_THAT(cause(start + " moves e2e4?"), has("'e2e4'") && has("no capture that can fail"));
  CHECK_THAT(cause(start + " moves d2d4 e7e5 d4e5?"), has("no deal explains") && has("'d4e5?'"));
}

}  // namespace
}  // namespace ajeeb::hidden
