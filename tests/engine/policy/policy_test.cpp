#include <sstream>

#include "engine/train/learn/policy_model.hpp"
#include "engine/train/learn/policy_trainer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::policy {
namespace {

using test::has;

std::vector<chess::Move> legal_moves(const chess::Game& game) {
  const chess::MoveList legal = game.position().legal_moves();
  return {legal.begin(), legal.end()};
}

Features features_of(const chess::Game& game) {
  const std::vector<chess::Move> moves = legal_moves(game);
  return {game, moves, shallow_scores(game, moves)};
}

eval::Score resolved(const chess::Game& game, const char* move) {
  const std::array moves = {chess::parse_move(game.position(), move)};
  return shallow_scores(game, moves).front().resolved;
}

TEST_CASE("A shallow score sees mates and draws and lost pieces") {
  CHECK(resolved(test::game_of("f3 e5 g4"), "Qh4") == search::mate_at(1));
  CHECK(resolved(test::game_of("f3 e5"), "g4") == search::mated_at(2));
  CHECK(resolved(test::game_of("", "7k/8/8/8/8/8/6Q1/K7 w - - 0 1"), "Qg6") == 0);
  CHECK(resolved(test::game_of("e4 e5"), "Ba6") < -200);
  CHECK(resolved(test::game_of("e4 e5 Nf3 Qg5"), "Nxg5") > 500);
}

TEST_CASE("Every input of any position lies within the network") {
  test::Rng rng(1);
  for (std::size_t round = 0; round < 300; ++round) {
    const chess::Game game = test::random_game(rng, round, test::random_chess960_start(rng));
    if (game.position().legal_moves().empty()) continue;
    const Features features = features_of(game);
    REQUIRE(std::ranges::max(features.of_position()) < of_position::count);
    for (std::size_t i = 0; i < features.moves(); ++i)
      REQUIRE(std::ranges::max(features.of_move(i)) < of_move::count);
  }
}

TEST_CASE("The policy's file is under 3 MB and damage to it is found") {
  std::string bytes = PolicyNetwork::built_in().to_bytes();
  CHECK(bytes == test::contents_of(AJEEB_SOURCE_DIR "/engine/policy/people.net"));
  CHECK(bytes.size() < 3'000'000);
  ++bytes[1000];
  CHECK_THROWS_WITH(PolicyNetwork::from_bytes(bytes), has("damaged"));
}

TEST_CASE("A policy learns what each rating plays") {
  const chess::Game start;
  const std::vector<train::Choice> batch = {{features_of(start), 3, 1000},
                                            {features_of(start), 11, 2200}};
  train::PolicyModel model(1);
  train::PolicyLoss loss;
  for (int step = 0; step < 150; ++step) model.learn(batch, 1, loss);
  const auto network = PolicyNetwork::from_bytes(model.to_file());
  for (const train::Choice& choice : batch) {
    const std::vector<float> logits = network->logits(choice.features, choice.rating);
    CHECK(std::cmp_equal(std::ranges::max_element(logits) - logits.begin(), choice.played));
  }
}

TEST_CASE("A policy is trained on the rated games of a file and alike on any number of threads") {
  const test::TempFolder files;
  std::string pgn = "[WhiteElo \"?\"]\n[BlackElo \"1500\"]\n\n1. h4 *\n\n";
  CHECK_THROWS_WITH(train::RatedGames(files.write("a.pgn", pgn)), has("no game with both"));
  for (int game = 0; game < 25; ++game)
    pgn += "[WhiteElo \"1400\"]\n[BlackElo \"1500\"]\n\n1. e4 c5 *\n\n";
  const train::RatedGames games(files.write("a.pgn", pgn));
  CHECK(games.training.size() == 24);
  CHECK(games.held_out.size() == 1);
  std::ostringstream log;
  train::PolicyTraining{.epochs = 2, .threads = 1}.run(games, files / "one.net", log);
  train::PolicyTraining{.epochs = 2, .threads = 2}.run(games, files / "two.net", log);
  CHECK_THAT(log.str(), has("epoch 2: "));
  CHECK((test::contents_of(files / "one.net") == test::contents_of(files / "two.net")));
}

}  // namespace
}  // namespace ajeeb::policy
