#include "engine/players/alpha_beta.hpp"
#include "mobility.hpp"  // Cut from docs/developers/adding-an-evaluator.md by CMake.
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::eval {
namespace {

TEST_CASE("The evaluator in the manual's example plays") {
  // The rook sees a2 to a8 and b1 to e1.
  const chess::Game game = test::game_of("", "7k/8/8/8/8/8/8/R3K3 w");
  CHECK(Mobility::evaluate(game.position()) == 500 + 5 * 11);
  CHECK(total(Mobility::explain(game.position())) == 555);

  const search::Control control;
  search::TranspositionTable table(1);
  const chess::Game morphy = test::game_of("", "kbK5/pp6/1P6/8/8/8/8/R7 w");
  const auto lines =
      search::AlphaBeta<Mobility>().search({morphy, {.mate = 2}, control, {}, table, {}});
  CHECK(to_san(morphy.position(), lines.front().moves.front()) == "Ra6");
}

/// Uses each optional member that the manual describes.
class GrowingBonus {
 public:
  static constexpr bool plays_to_win = true;

  GrowingBonus(const chess::Position& root, const EvalOptions& options)
      : bonus_(root.fullmove_number() * options.king_defense_step) {}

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

TEST_CASE("An evaluator is given the root and the options, and the search reads its salt") {
  const chess::Position root = chess::parse_fen("7k/8/8/8/8/8/8/R3K3 w - - 0 3");
  const search::ChessRules rules(make_evaluator<GrowingBonus>(root, {.king_defense_step = 7}));
  CHECK(rules.evaluate(root) == 3 * 7);
  CHECK(rules.salt() == chess::Key{3} * 7);
  CHECK(search::ChessRules<GrowingBonus>::plays_to_win);
}

}  // namespace
}  // namespace ajeeb::eval
