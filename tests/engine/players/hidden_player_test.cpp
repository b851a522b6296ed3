#include <set>

#include "engine/players/chance_node.hpp"
#include "engine/uci/hidden_position.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/searching.hpp"

namespace ajeeb::search {
namespace {

using test::has;

std::string hidden_choice(const std::string& position,
                          hidden::FailedCapture rule = hidden::FailedCapture::attacker_falls) {
  const hidden::View view =
      uci::parse_hidden_position(text::Words(position), chess::Castling::orthodox, rule);
  const test::Query query{.evaluator = "hidden-value",
                          .limits = {.depth = 4, .root_moves = view.game().legal_moves()},
                          .view = &view};
  return test::first_move(query.on(view.game().orthodox()).front());
}

TEST_CASE("A chance node averages its outcomes as expected results") {
  // 600 is halfway to a win, so 600 and 0 at even odds are a quarter of the way: 200 / (200 + 600).
  CHECK(ChanceNode(0.5, 0).average(600) == 200);
  CHECK(ChanceNode(0.5, -300).average(300) == 0);
  CHECK(ChanceNode(0.25, -600).average(600) == -200);
  CHECK_FALSE(is_win(ChanceNode(0.999, 0).average(mate_at(1))));
}

TEST_CASE("A chance node's bounds are true of its exact score") {
  test::Rng rng(31);
  const auto any_score = [&] { return static_cast<Score>(rng.below(3000)) - 1500; };
  for (int round = 0; round < 5000; ++round) {
    const ChanceNode chance_node(static_cast<double>(1 + rng.below(7)) / 8, any_score());
    const Score success = any_score();
    const Score alpha = any_score();
    const Node node{alpha, alpha + 1 + static_cast<Score>(rng.below(2) * rng.below(500)), 1, 1};
    const Score found = chance_node
                            .score(node,
                                   [&](const Node& window) {
                                     return std::clamp(success, window.alpha, window.beta);
                                   })
                            .score;
    // A steep chance node magnifies the rounding of its window.
    REQUIRE(std::abs(std::clamp(found, node.alpha, node.beta) -
                     std::clamp(chance_node.average(success), node.alpha, node.beta)) <= 3);
  }
}

TEST_CASE("The hidden-value engine takes what it beats and leaves what it cannot") {
  const std::string position =
      "fen 6k1/5pp1/8/3r4/8/1B5P/5PP1/6K1 w - - values g8=10 f7=3 g7=3 d5=";
  CHECK(hidden_choice(position + "4") == "b3d5");
  CHECK(hidden_choice(position + "8") != "b3d5");
}

TEST_CASE("The hidden-value engine learns from a failure what its other man is") {
  // One knight is 5 and the other 7. Only the 7 beats the bishop.
  const std::string position =
      "fen 6k1/5ppp/8/3b4/5N2/2N5/5PPP/6K1 w - - values g8=10 f7=3 g7=3 h7=3 d5=6 moves ";
  CHECK(hidden_choice(position + "c3d5?", hidden::FailedCapture::refused) == "f4d5");
  CHECK(hidden_choice(position + "c3d5? h7h6") == "f4d5");
}

TEST_CASE("In an ordinary GUI the hidden-value engine holds itself to the refused rule") {
  const chess::Game game = test::game_of("", "6k1/5pp1/8/3r4/8/1B5P/5PP1/6K1 w");
  std::set<bool> outcomes;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    chess::Rng rng(seed);
    const hidden::Values deal = hidden::deal(game.start(), rng);
    std::string messages;
    test::Query query{"hidden-value", {.depth = 3}, {.seed = seed}};
    query.listener.on_message = [&](const std::string& message) { messages += message; };
    const bool takes = test::first_move(query.on(game).front()) == "b3d5";
    CHECK(takes == (deal[chess::Square::d5] == 4));
    CHECK_THAT(messages, has("g1=10") && has("b3=6") && !has("d5="));
    outcomes.insert(takes);
  }
  CHECK(outcomes.size() == 2);
}

TEST_CASE("With every move refused the hidden-value engine plays an orthodox one and says so") {
  const chess::Game game = test::game_of("", "6k1/6B1/8/8/8/8/6PP/r6K w");
  int forced = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    test::Query query{"hidden-value", {.depth = 2}, {.seed = seed}};
    query.listener.on_message = [&](const std::string& message) {
      forced += message.starts_with("Every move is refused") ? 1 : 0;
    };
    CHECK(test::first_move(query.on(game).front()) == "g7a1");
  }
  CHECK((forced > 0 && forced < 12));
}

TEST_CASE("A refusal in a line that was never played teaches nothing") {
  const Control control;
  TranspositionTable table(1);
  const chess::Game pondered = test::game_of("e4 d5 a3 Bf5");
  const chess::Game played = test::game_of("e4 d5 a3 a6");
  int refusals = 0;
  Listener listener;
  listener.on_message = [&](const std::string& message) {
    refusals += message.ends_with("refused.") ? 1 : 0;
  };
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const auto player = opponent_named("hidden-value").make();
    const auto opinion = [&] {
      return eval::total(player->explain({played, {}, control, {}, table, {.seed = seed}}));
    };
    const Score before = opinion();
    player->search({pondered, {.depth = 3}, control, listener, table, {.seed = seed}});
    CHECK(opinion() == before);
  }
  CHECK(refusals > 0);
}

}  // namespace
}  // namespace ajeeb::search
