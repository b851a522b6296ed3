#include <set>

#include "engine/eval/material.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/see.hpp"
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

TEST_CASE("The picker gives the TT move and sound captures before quiet moves and the rest") {
  const chess::Position position = chess::parse_fen("k7/8/2p5/3p3n/8/8/8/K2Q4 w");
  const auto history = std::make_unique<MoveHistory>();
  history->killer(0) = parse_move(position, "Qd4");
  MovePicker picker(position, MovePicker::Scope::all, parse_move(position, "Kb2"), *history, 0,
                    true);
  std::string order;
  while (const auto move = picker.next()) order += to_san(position, *move) + ' ';
  CHECK(order.starts_with("Kb2 Qxh5 Qd4 "));
  CHECK(order.ends_with(" Qxd5 "));
}

TEST_CASE("The picker gives each legal move once") {
  test::Rng rng(53);
  const auto history = std::make_unique<MoveHistory>();
  for (int round = 0; round < 300; ++round) {
    const chess::Game game = test::random_game(rng, 2 + rng.below(150));
    const chess::MoveList legal = game.position().legal_moves();
    if (legal.empty()) continue;
    history->update(game.position(), legal[rng.below(legal.size())], {}, 5, 0);
    const chess::Move hint = rng.one_in(2) ? legal[rng.below(legal.size())] : game.moves().front();
    MovePicker picker(game.position(), MovePicker::Scope::all, hint, *history, 0, true);
    chess::MoveList given;
    while (const auto move = picker.next()) given.push_back(*move);
    REQUIRE(std::is_permutation(given.begin(), given.end(), legal.begin(), legal.end()));
  }
}

}  // namespace
}  // namespace ajeeb::search
