#include "tests/support/checkers.hpp"

#include <set>

#include "engine/eval/nnue/checkers_evaluator.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::search {
namespace {

using chess::Color;
using test::checkers_game;
using test::CheckersTestPlayer;

std::string choice(CheckersTestPlayer&& player, std::string_view fen) {
  const checkers::Game game = checkers_game("", fen);
  return to_text(game.position(), player(game));
}

TEST_CASE("Checkers opponents that search give one man for two") {
  // 10-14 forces 17x10, and 6x15x24 takes that man and another.
  const char* const shot = "B:W17,19,32:B1,6,10";
  for (const CheckersPlayer* const player : {&checkers_standard, &checkers_material})
    CHECK(choice({*player, {.depth = 3}}, shot) == "10-14");
}

TEST_CASE("The material bot counts a king as two men and draws lots among equal moves") {
  const Limits limits{.depth = 3};
  const SearchOptions options;
  TranspositionTable table(1);
  CHECK(eval::total(checkers_material.explain(checkers_game("", "B:WK1,K2,20:B9"),
                                              {limits, Control(), {}, table, options})) == 400);

  // No first move loses a man within three plies.
  std::set<std::string> chosen;
  for (std::uint64_t seed = 1; seed <= 40; ++seed)
    chosen.insert(choice({checkers_material, limits, {.seed = seed}, TranspositionTable(1)},
                         test::checkers_start));
  CHECK(chosen.size() == 7);
}

TEST_CASE("Each checkers opponent beats the one below it") {
  const auto score = [](const CheckersPlayer& strong, const Limits& limits,
                        const CheckersPlayer& weak) {
    double points = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
      points += test::checkers_score(
          {}, seed % 2 == 0 ? Color::white : Color::black,
          CheckersTestPlayer{strong,
                             limits,
                             {.seed = seed, .rollout = {.cautiousness = 30}},
                             TranspositionTable(1)},
          CheckersTestPlayer{weak, {.depth = 3}, {.seed = seed}, TranspositionTable(1)});
    }
    return points;
  };
  CHECK(score(checkers_rollout, {}, checkers_random) >= 5);
  CHECK(score(checkers_material, {.depth = 3}, checkers_random) >= 5);
  CHECK(score(checkers_standard, {.nodes = 3000}, checkers_material) >= 5);
}

TEST_CASE("The evaluation of checkers is the same with the board turned round") {
  const eval::CheckersEvaluator evaluator(eval::CheckersNetwork::built_in());
  const checkers::Position position = checkers::parse_fen("B:WK3,20,27:B9,K30");
  CHECK(evaluator.evaluate(position) ==
        evaluator.evaluate(checkers::parse_fen("W:W24,K3:BK30,13,6")));
  CHECK(eval::total(evaluator.explain(position)) == -evaluator.evaluate(position));
  CHECK(evaluator.evaluate(checkers::parse_fen("B:W21-29:B1-12")) > 150);
}

TEST_CASE("A damaged network of checkers is refused") {
  std::string bytes = eval::CheckersNetwork::built_in().to_bytes();
  CHECK(eval::CheckersNetwork::from_bytes(bytes)->to_bytes() == bytes);
  CHECK_THROWS_WITH(eval::CheckersNetwork::from_bytes(bytes + ' '), test::has("more after"));
  CHECK_THROWS_WITH(eval::CheckersNetwork::from_bytes('x' + bytes), test::has("version 1 or 2"));
  const std::string newest = bytes;
  bytes[1000] ^= 1;
  CHECK_THROWS_WITH(eval::CheckersNetwork::from_bytes(bytes), test::has("checksum"));

  bytes = "ajeeb checkers network 1\n" + newest.substr(25, newest.size() - 29);
  CHECK(eval::CheckersNetwork::from_bytes(bytes)->to_bytes() == newest);
  CHECK_THROWS_WITH(eval::CheckersNetwork::from_bytes(bytes.substr(0, bytes.size() - 100) +
                                                      std::string(100, '\0')),
                    test::has("ends in zeros"));
  bytes.back() = 0x7F;
  CHECK_THROWS_WITH(eval::CheckersNetwork::from_bytes(bytes), test::has("out of range"));
}

}  // namespace
}  // namespace ajeeb::search
