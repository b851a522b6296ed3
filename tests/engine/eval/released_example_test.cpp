// Evaluators that were written from the first release of docs/evaluators.md must keep compiling.
// released_mobility.hpp is that page's example, byte for byte: never edit it.
#include "engine/eval/king_defense.hpp"
#include "engine/players/alpha_beta.hpp"
#include "engine/players/opponents.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

// The current page's example has the same class name, and is in the same program.
#define Mobility ReleasedMobility
#include "tests/engine/eval/released_mobility.hpp"
#undef Mobility

namespace ajeeb::eval {
namespace {

/// Uses every other name that the released page gives.
class ReleasedExtras {
 public:
  static constexpr bool plays_to_win = true;

  ReleasedExtras(const chess::Position& root, const Temperament& temperament)
      : bonus_(std::min(root.fullmove_number() * temperament.king_defense_step, max_evaluation)) {}

  [[nodiscard]] Score evaluate(const chess::Position& position) const {
    return for_mover(position, bonus_);
  }
  [[nodiscard]] Terms explain(const chess::Position& /*position*/) const {
    return {{"bonus", bonus_}};
  }
  [[nodiscard]] chess::Key salt() const { return static_cast<chess::Key>(bonus_); }

 private:
  Score bonus_;
};

TEST_CASE("The released example of an evaluator plays from its released row") {
  using search::AlphaBeta;
  using search::make;
  using search::Opponent;
  constexpr auto row = Opponent{"mobility", make<AlphaBeta<eval::ReleasedMobility>>};

  // The rook sees a2 to a8 and b1 to e1.
  CHECK(ReleasedMobility::evaluate(chess::parse_fen("7k/8/8/8/8/8/8/R3K3 w")) == 500 + 5 * 11);

  const search::Control control;
  search::TranspositionTable table(1);
  const chess::Game morphy = test::game_of("", "kbK5/pp6/1P6/8/8/8/8/R7 w");
  const auto lines = row.make()->search({morphy, {.mate = 2}, control, {}, table, {}});
  CHECK(to_san(morphy.position(), lines.front().moves.front()) == "Ra6");
}

TEST_CASE("An evaluator's options and salt and plays_to_win keep their released names") {
  const chess::Position root = chess::parse_fen("7k/8/8/8/8/8/8/R3K3 w - - 0 3");
  const Temperament temperament{.king_defense_step = 7};
  const search::ChessRules rules(make_evaluator<ReleasedExtras>(root, temperament));
  CHECK(rules.evaluate(root) == 3 * 7);
  CHECK(rules.salt() == chess::Key{3} * 7);
  CHECK(search::ChessRules<ReleasedExtras>::plays_to_win);
  CHECK(KingDefense(root, temperament).salt() != 0);
}

}  // namespace
}  // namespace ajeeb::eval
