#include "engine/eval/classical/classical.hpp"
#include "engine/eval/hidden_value.hpp"
#include "engine/eval/king_defense.hpp"
#include "engine/eval/material.hpp"
#include "engine/eval/nnue/accumulator.hpp"
#include "engine/eval/piece_square.hpp"
#include "engine/uci/hidden_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

using chess::parse_fen;

Score king_defense(const char* fen, int step = 50) {
  const chess::Position position = parse_fen(fen);
  return KingDefense(position, {step}).evaluate(position);
}

TEST_CASE("material counts the men and a little for the centre") {
  CHECK(Material::evaluate(chess::Position::initial()) == 0);
  // In corners: a rook against a bishop and a knight.
  CHECK(Material::evaluate(parse_fen("n3k2b/8/8/8/8/8/8/1K5R w")) == 500 - 600);
  CHECK(Material::evaluate(parse_fen("4k3/8/8/8/8/8/8/Q3K3 b")) == -900);
  // d4 is three files and three ranks from the edge, and b7 one of each.
  CHECK(Material::evaluate(parse_fen("4k3/1p6/8/8/3N4/8/8/4K3 w")) == 300 + 24 - 100 - 8);
}

TEST_CASE("king-defense adds twice the square of the guards by the moves and the step") {
  const char* const castled = "6k1/8/8/8/8/8/5PPP/5RK1 w - - 0 21";
  CHECK(king_defense(castled) == 800 + 98);
  CHECK(king_defense(castled, -50) == 800 - 98);
  CHECK(king_defense(castled, 0) == 800);
  CHECK(king_defense("6k1/8/8/8/8/8/5PPP/5RK1 w - - 0 1") == 800);
  // S is 2 + 3 + 5 for White and 1 for Black, whose far pawn and White's near one do not count.
  // 2 * 100 * 9 * 0.033 = 59.4, and 2 * 1 * 9 * 0.033 = 0.594.
  CHECK(king_defense("7k/p5pP/8/8/8/8/NB6/KQ6 b - - 0 10", 33) == -(1600 - 200 + 59 - 1));
}

TEST_CASE("king-defense takes n from the root and stays below mate") {
  const KingDefense at_move_11(parse_fen("6k1/8/8/8/8/8/8/6K1 w - - 0 11"), {50});
  CHECK(at_move_11.evaluate(parse_fen("6k1/8/8/8/8/8/5PPP/5RK1 w - - 0 21")) == 800 + 49);
  const char* const crowded = "7k/8/8/8/8/QQQ5/QKQ5/RQQ5 b - - 0 900000";
  CHECK(king_defense(crowded, 1000) == -max_evaluation);
  CHECK(king_defense(crowded, -1000) == max_evaluation);
}

TEST_CASE("hidden-value weighs likely values and whom they beat") {
  const auto terms = [](const std::string& position) {
    const hidden::View view = uci::parse_hidden_position(
        text::Words(position), chess::Castling::orthodox, hidden::FailedCapture::attacker_falls);
    const hidden::Odds odds(view);
    const Terms all = HiddenValue(odds, view.side()).explain(view.game().field());
    return std::pair(all.at(all.size() - 2).for_white, all.back().for_white);
  };
  // The knight is 5 or 7, so as usual. The rook is 2 above its usual 6, at 45 a point, and is safe.
  CHECK(terms("fen 4k3/8/3r4/8/3N4/8/8/4K3 w - - values e8=10 d6=8") == std::pair(-90, -8));
  CHECK(terms("fen 4k3/3r4/8/8/3N4/8/8/4K3 w - - values e8=10 d7=8") == std::pair(-90, 0));
  // A bishop is always 6, and so beats a pawn that is 2 above its usual 4, at 20 a point.
  CHECK(terms("fen 4k3/8/3p4/8/3B4/8/8/4K3 w - - values e8=10 d6=6") == std::pair(-40, 8));
}

chess::Position with_colours_swapped(const chess::Position& position) {
  chess::Setup setup{.side_to_move = ~position.side_to_move(),
                     .fullmove_number = position.fullmove_number()};
  for (const chess::Square square : position.board().occupied()) {
    const chess::Piece piece = position.piece_on(square);
    setup.placement[chess::make_square(file_of(square), 7 - rank_of(square))] =
        make_piece(~color_of(piece), type_of(piece));
  }
  return chess::Position(setup);
}

TEMPLATE_TEST_CASE("An evaluation is the sum of its terms and the same for both colours", "",
                   PieceSquare, Material, KingDefense, Classical) {
  test::Rng rng(7);
  for (int round = 0; round < 100; ++round) {
    const chess::Position position = test::random_game(rng, rng.below(150)).position();
    const auto evaluator = make_evaluator<TestType>(position, {});
    REQUIRE(evaluator.evaluate(with_colours_swapped(position)) == evaluator.evaluate(position));
    REQUIRE(for_mover(position, total(evaluator.explain(position))) ==
            evaluator.evaluate(position));
  }
}

TEST_CASE("The network evaluates both colours alike") {
  const auto output = [](const chess::Position& position) {
    return evaluate_fresh(*Network::built_in(), position);
  };
  test::Rng rng(8);
  for (int round = 0; round < 100; ++round) {
    const chess::Position position = test::random_game(rng, rng.below(150)).position();
    REQUIRE(output(with_colours_swapped(position)) == output(position));
  }
}

}  // namespace
}  // namespace ajeeb::eval
