#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::records {
namespace {

using test::has;

std::unique_ptr<games::Game> game_of_text(const std::string& text) {
  return parse_game("a.pgn", text, 1);
}

TEST_CASE("A draw that nobody claimed does not overrule the result in a file") {
  using Reason = games::Ending::Reason;
  games::GameRecord record = GENERATE(
      games::GameRecord{.moves = {"g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1", "f6g8"}},
      games::GameRecord{.start = "r3k3/8/8/8/8/8/8/4K2R w - - 98 80", .moves = {"h1h2", "a8a7"}});
  record.draws_are_claimed = true;
  for (const auto& [score, ending] : std::map<std::string, std::optional<games::Ending>>{
           {"0-1", games::Ending::resignation_of(games::Side::white)},
           {"1-0", games::Ending{Reason::time, games::Side::white}},
           {"1/2-1/2", games::Ending{Reason::claim}},
           {"*", std::nullopt}}) {
    record.ending = ending;
    const std::string pgn = to_pgn(*games::make_game(record));
    const auto game = game_of_text(pgn);
    INFO(pgn);
    CHECK(game->score() == score);
    CHECK(games::make_game(game->record())->score() == score);
    CHECK(to_pgn(*game) == pgn);
    // Playing on from the last position is possible, unless the draw was claimed there.
    CHECK(games::first_moves(*game, 99)->result().has_value() == (score == "1/2-1/2"));
  }
}

TEST_CASE("Words may stand for the result after the last move") {
  for (const auto& [text, score] :
       std::map<std::string, std::string>{{"1. e4 e5 2. Nf3 resigns", "1-0"},
                                          {"1. e4 e5 2. Nf3 Resigns. *", "1-0"},
                                          {"1. e4 e5 2. Nf3 resigns 0-1", "0-1"},
                                          {"1. e4 e5 2. Nf3, and White resigned.", "0-1"},
                                          {"1. e4 e5 2. Nf3 2... resigns", "1-0"},
                                          {"1. e4 e5 2. Nf3 Black wins", "0-1"},
                                          {"1. e4 e5 2. Nf3 Draw agreed", "1/2-1/2"},
                                          {"1. 11-15 23-19 2. 8-11 resigns", "1-0"},
                                          {"1. 11-15 23-19 2. 8-11 White wins", "0-1"}}) {
    INFO(text);
    CHECK(game_of_text(text)->plies() == 3);
    CHECK(game_of_text(text)->score() == score);
  }
  CHECK(game_of_text("1. e4 e5 2. resigns")->score() == "0-1");
  CHECK(game_of_text("1. f3 e5 2. g4 Qh4 checkmate")->score() == "0-1");
  CHECK_THROWS_WITH(game_of_text("1. e4 resigns 2. d4"), has("'resigns'"));
  CHECK_THROWS_WITH(game_of_text("1. e4 wins"), has("'wins'"));
}

TEST_CASE("A FEN tag that holds the final position is not taken for the start") {
  const std::string last = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
  const std::string tag = "[Event \"a\"]\n[Fen \"" + last + "\"]\n";
  const auto game = game_of_text(tag + "1. e4 e5 2. Nf3 resigns");
  CHECK((game->plies() == 3 && game->fen() == last));
  CHECK(game_of_text(tag + "2... Nc6")->record().start == last);
  CHECK_THROWS_WITH(game_of_text(tag + "1. e4 e5"), has("FEN tag on line 2"));

  // These moves are legal from the tag's position too, so only SetUp tells the two games apart.
  const std::string both =
      "[FEN \"rnbqkb1r/pppppppp/8/3n4/3N4/8/PPPPPPPP/RNBQKB1R w KQkq - 4 3\"] 1. Nf3 Nf6 2. Nd4 "
      "Nd5";
  CHECK(game_of_text(both)->record().moves.front() == "g1f3");
  CHECK(game_of_text("[SetUp \"1\"]" + both)->record().moves.front() == "d4f3");
}

}  // namespace
}  // namespace ajeeb::records
