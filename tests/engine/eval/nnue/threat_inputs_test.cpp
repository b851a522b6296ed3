#include "engine/eval/nnue/threat_inputs.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

using Inputs = std::vector<int>;

Inputs sorted_inputs(const chess::Position& position, int first, int end) {
  const ThreatInputs threats(position.board(), position.side_to_move());
  Inputs inputs;
  for (const int input : threats.active()) {
    if (input >= first && input < end) inputs.push_back(input);
  }
  std::ranges::sort(inputs);
  return inputs;
}

Inputs inputs_in(const InputGroup& group, const char* fen) {
  return sorted_inputs(chess::parse_fen(fen), group.first, group.end());
}

// The numbers below were worked out from the table in docs/developers/training-formats.md.

TEST_CASE("A man is an input if a lesser man attacks it or it lacks defenders") {
  const auto attacked = [](const char* fen) { return inputs_in(threat_groups::attacked_man, fen); };
  // The opponent's knight is subject 3, and a rook attacks it: (3 × 5 + 2) × 8.
  CHECK(attacked("7k/8/8/3n4/8/8/8/K2R4 w") == Inputs{136});
  CHECK(attacked("7k/8/8/3n4/8/8/8/K2R4 b") == Inputs{96});
  CHECK(attacked("7k/8/4p3/3n4/8/8/8/K2R4 w").empty());
  CHECK(attacked("7k/8/8/3n4/8/8/3P4/K2R4 w").empty());
  // A pawn defends it, and both a pawn and a rook attack it: (3 × 5 + 0) × 8 + 3 × 2 + 1.
  CHECK(attacked("7k/8/4p3/3n4/4P3/8/8/K2R4 w") == Inputs{127});
}

TEST_CASE("A check is an input only if it is safe") {
  const auto checks = [](const char* fen) { return inputs_in(threat_groups::safe_check, fen); };
  // The mover's rook is subject 4. The king can step to two squares, or to none.
  CHECK(checks("6k1/5ppp/8/8/8/8/8/K2R4 w") == Inputs{400 + 4 * 12 + 2});
  CHECK(checks("6k1/5ppp/8/8/8/8/8/K2R4 b") == Inputs{400 + 5 * 12 + 2});
  CHECK(checks("6k1/5ppp/1b6/8/8/8/8/K2R4 w").empty());
  // The queen can check next to the king, on h7, where the knight supports her.
  CHECK(checks("5rk1/5ppp/8/6N1/8/3Q4/PP6/K7 w") == Inputs{400 + 6 * 12 + 3 * 3 + 1});
}

TEST_CASE("Attacks that one safe move would make are inputs") {
  const auto attacks = [](const char* fen) { return inputs_in(threat_groups::next_attack, fen); };
  CHECK(attacks("7k/8/8/2n1n3/8/8/3P4/K7 w") == Inputs{496 + 1});
  CHECK(attacks("7k/8/8/2n1n3/8/3p4/3P4/K7 w").empty());
  CHECK(attacks("7k/P7/8/8/8/8/8/K7 b") == Inputs{496 + 6 + 2});
  CHECK(attacks("7k/8/8/3q4/8/8/8/KN6 w") == Inputs{496 + 3});
}

TEST_CASE("Pins and discovered checks are inputs") {
  const auto pins = [](const char* fen) { return inputs_in(threat_groups::pin, fen); };
  CHECK(pins("4k3/3n4/8/1B6/8/8/8/K7 w") == Inputs{508 + 2});
  CHECK(pins("4k3/8/8/4B3/8/8/8/K3R3 b") == Inputs{508 + 3 * 10 + 2 * 2 + 1});
  CHECK(pins("4k3/4p3/8/4B3/8/8/8/K3R3 w").empty());
}

TEST_CASE("A passed pawn is an input with the distances of the kings") {
  const auto passed = [](const char* fen) { return inputs_in(threat_groups::passed_pawn, fen); };
  // The mover's pawn on the fifth rank is subject 6. The kings are 2 and 4 steps from d6.
  CHECK(passed("7k/8/8/3P4/3K4/8/8/8 w") == Inputs{568 + 6 * 96 + 3 * 24 + 1 * 6 + 4});
  CHECK(passed("8/8/3k4/3P4/3K4/8/8/8 w") == Inputs{568 + 6 * 96 + 0 * 24 + 1 * 6 + 0});
  CHECK(passed("7k/4p3/8/3P4/3K4/8/8/8 w").empty());
}

TEST_CASE("Threat inputs are in range, and do not change with the colours or in a mirror") {
  const auto all_of = [](const chess::Position& position) {
    return sorted_inputs(position, 0, 1 << 16);
  };
  test::Rng rng(71);
  for (int round = 0; round < 40; ++round) {
    const chess::Game game = test::random_game(rng, 200);
    for (const chess::Position& position : game.positions()) {
      chess::Setup turned{.side_to_move = ~position.side_to_move()};
      for (const chess::Square square : position.board().occupied()) {
        const chess::Piece piece = position.piece_on(square);
        turned.placement[chess::make_square(7 - file_of(square), 7 - rank_of(square))] =
            make_piece(~color_of(piece), type_of(piece));
      }
      const Inputs inputs = all_of(position);
      REQUIRE(inputs == all_of(chess::Position(turned)));
      REQUIRE((inputs.empty() || inputs.back() < 1720));
    }
  }
}

}  // namespace
}  // namespace ajeeb::eval
