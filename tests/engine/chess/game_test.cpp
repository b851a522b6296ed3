#include "engine/chess/game.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::chess {
namespace {

using test::game_of;

TEST_CASE("A game ends in mate or stalemate") {
  CHECK(game_of("f3 e5 g4 Qh4").ending() == Ending::checkmate);
  CHECK(game_of("Qf7", "7k/8/6K1/8/8/8/8/5Q2 w").ending() == Ending::stalemate);
  CHECK_FALSE(game_of("e4").ending());
}

TEST_CASE("A position repeats three times and then five") {
  const std::string shuffle = "Nf3 Nf6 Ng1 Ng8 ";
  CHECK_FALSE(game_of(shuffle).ending());
  CHECK(game_of(shuffle + shuffle).ending() == Ending::threefold_repetition);
  CHECK(game_of(shuffle + shuffle + shuffle + shuffle).ending() == Ending::fivefold_repetition);
}

TEST_CASE("Positions with other rights are not repetitions") {
  const std::string kings = "Ke2 Ke7 Ke1 Ke8 ";
  CHECK_FALSE(game_of("e4 e5 " + kings + kings).ending());
  const std::string knights = "Nf3 Nc6 Ng1 Nb8 ";
  CHECK_FALSE(game_of("e4 a6 e5 d5 " + knights + knights).ending());
  // No pawn could have taken en passant here.
  CHECK(game_of("e4 e5 " + knights + knights).ending() == Ending::threefold_repetition);
}

TEST_CASE("Fifty and seventy-five quiet moves draw unless the last is mate") {
  CHECK_FALSE(game_of("Ra2", "6k1/8/6K1/8/8/8/8/R7 w - - 98 80").ending());
  CHECK(game_of("Ra2", "6k1/8/6K1/8/8/8/8/R7 w - - 99 80").ending() == Ending::fifty_moves);
  CHECK(game_of("Ra2", "6k1/8/6K1/8/8/8/8/R7 w - - 149 90").ending() == Ending::seventy_five_moves);
  CHECK(game_of("Ra8", "6k1/8/6K1/8/8/8/8/R7 w - - 149 90").ending() == Ending::checkmate);
}

TEST_CASE("Material is insufficient only if no mate can arise") {
  for (const char* const fen :
       {"k7/8/8/8/8/8/8/7K", "k7/8/8/8/8/8/8/N6K", "kb6/8/8/8/8/8/8/B1B4K"}) {
    CHECK(game_of("", fen).ending() == Ending::insufficient_material);
  }
  for (const char* const fen : {"k7/8/8/8/8/8/8/NN5K", "kn6/8/8/8/8/8/8/B6K",
                                "k1b5/8/8/8/8/8/8/B6K", "k7/8/8/8/8/8/P7/7K"}) {
    CHECK_FALSE(game_of("", fen).ending());
  }
}

}  // namespace
}  // namespace ajeeb::chess
