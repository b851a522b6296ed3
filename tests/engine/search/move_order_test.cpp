#include <set>

#include "engine/eval/material.hpp"
#include "engine/search/ordering/move_picker.hpp"
#include "engine/search/ordering/see.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::search {
namespace {

Score exchange_value(const char* fen, const char* text) {
  const chess::Position position = chess::parse_fen(fen);
  const chess::Move move = parse_move(position, text);
  Score value = -2000;
  while (see_ge(position, move, value + 1)) ++value;
  return value;
}

TEST_CASE("An exchange is worth what is left when both sides stop at their best") {
  CHECK(exchange_value("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5") == 100);
  CHECK(exchange_value("4k3/8/2p5/3p4/8/8/8/3RK3 w", "Rxd5") == 100 - 500);
  CHECK(exchange_value("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5") == 100);
  CHECK(exchange_value("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5") == 100 - 500);
  CHECK(exchange_value("4k3/8/2p5/3n4/4P3/8/8/4K3 w", "exd5") == 300 - 100);
  CHECK(exchange_value("4k3/8/2p5/8/8/2N5/8/4K3 w", "Nd5") == -300);
  CHECK(exchange_value("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6") == 100);
  CHECK(exchange_value("r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q") == 800 - 900);
  // A king cannot take a man that is guarded.
  CHECK(exchange_value("4k3/3p4/8/8/8/8/3R4/4K3 w", "Rxd7") == 100 - 500);
  CHECK(exchange_value("4k3/3p4/8/8/8/8/3R4/3RK3 w", "Rxd7") == 100);
}

struct PickerFixture {
  std::vector<chess::Move> picked(const chess::Position& position, chess::Move tt_move,
                                  MovePicker::Scope scope = MovePicker::Scope::all) {
    stack[0].threats = Threats(position);
    MovePicker picker(position, scope, tt_move, *history, stack[0], 0, {table, 0});
    std::vector<chess::Move> moves;
    for (chess::Move move = picker.next(); move != chess::Move::none(); move = picker.next())
      moves.push_back(move);
    return moves;
  }

  std::string order(const chess::Position& position, chess::Move tt_move) {
    std::string text;
    for (const chess::Move move : picked(position, tt_move)) text += to_san(position, move) + ' ';
    return text;
  }

  std::unique_ptr<MoveHistory> history = std::make_unique<MoveHistory>();
  TranspositionTable table{1};
  Stack stack{history->after_null_move()};
};

TEST_CASE_METHOD(
    PickerFixture,
    "The picker gives the TT move and sound captures before quiet moves and the rest") {
  const chess::Position position = chess::parse_fen("k7/8/2p5/3p3n/8/8/8/K2Q4 w");
  stack[0].killer = parse_move(position, "Qd4");
  const std::string moves = order(position, parse_move(position, "Kb2"));
  CHECK(moves.starts_with("Kb2 Qxh5 Qd4 "));
  CHECK(moves.ends_with(" Qxd5 "));
}

TEST_CASE_METHOD(PickerFixture, "The picker first saves a piece that a pawn attacks") {
  const std::string moves =
      order(chess::parse_fen("k7/8/8/8/8/1p6/8/K1N4R w"), chess::Move::none());
  CHECK(moves.starts_with("Nxb3 Rh8+ "));
  CHECK(moves.ends_with(" Na2 "));
  CHECK(order(chess::parse_fen("8/k7/8/8/8/8/1p6/2N3K1 w"), chess::Move::none()).starts_with("N"));
}

TEST_CASE_METHOD(PickerFixture, "The picker gives each legal move once") {
  test::Rng rng(53);
  for (int round = 0; round < 300; ++round) {
    const chess::Game game = test::random_game(rng, 2 + rng.below(150));
    const chess::MoveList legal = game.position().legal_moves();
    if (legal.empty()) continue;
    // Otherwise the killer is left from another position.
    if (rng.one_in(2))
      history->learn_from_cutoff(stack[0], game.position(), legal[rng.below(legal.size())], {}, 5);
    const chess::Move hint = rng.one_in(2) ? legal[rng.below(legal.size())] : game.moves().front();
    const std::vector<chess::Move> given = picked(game.position(), hint);
    REQUIRE(std::is_permutation(given.begin(), given.end(), legal.begin(), legal.end()));
    for (const chess::Move move : picked(game.position(), hint, MovePicker::Scope::good_tactical))
      REQUIRE((legal.contains(move) && !is_quiet(game.position(), move)));
  }
}

TEST_CASE("A move is called legal exactly if it is listed") {
  test::Rng rng(63);
  for (int round = 0; round < 60; ++round) {
    const chess::Position position =
        test::random_game(rng, rng.below(150), test::random_chess960_start(rng)).position();
    const chess::MoveList legal = position.legal_moves();
    std::size_t accepted = 0;
    for (unsigned bits = 0; bits < 0x10000; bits += bits < 0x1000 ? 1 : 61) {
      const auto move = std::bit_cast<chess::Move>(static_cast<std::uint16_t>(bits));
      accepted += position.is_legal(move) && !legal.contains(move) ? 1U : 0U;
    }
    INFO(to_fen(position));
    REQUIRE(accepted == 0);
    for (const chess::Move move : legal) REQUIRE(position.is_legal(move));
  }
}

}  // namespace
}  // namespace ajeeb::search
