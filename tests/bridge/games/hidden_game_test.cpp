#include "bridge/games/hidden_game.hpp"

#include "bridge/games/current_game.hpp"
#include "bridge/records/pgn.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::games {
namespace {

using chess::Square;
using test::has;

std::unique_ptr<Game> dealt_game(const std::string& moves, const Tags& more = {}) {
  GameRecord record{"hidden", "", {}, more};
  record.tags.emplace("Deal", test::whole_deal);
  std::unique_ptr<Game> game = make_game(record);
  for (text::Words words(moves); !words.done();) game->play(words.next());
  return game;
}

std::unique_ptr<Game> read_back(const std::string& pgn) {
  return records::to_game(records::PgnReader(pgn).next().value());
}

TEST_CASE("The referee takes a fallen attacker off the board") {
  const auto game = dealt_game("e4 d5 exd5");
  CHECK(game->last_move() == "2. exd5 fails, and the attacker falls");
  CHECK(game->fen() == "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2");
  CHECK(game->record().moves.back() == "e4d5?");
  CHECK(game->uci_notation().engine_position() ==
        "position startpos values " + test::white_values + " moves e2e4 d7d5 e4d5?");
}

TEST_CASE("A refused capture is no ply and changes nothing for an observer") {
  const Tags refused = {{"FailedCapture", "refused"}};
  const auto game = dealt_game("e4 d5 exd5", refused);
  CHECK(game->last_move() == "2. exd5 is refused");
  const games::GameChange change = games::find_change(*dealt_game("e4 d5", refused), *game);
  CHECK((!change.jump && change.taken_back == 0 && change.played.empty()));
}

TEST_CASE("A takeback marks the game as assisted") {
  const auto game = dealt_game("e4 d5 exd5 a3", {{"FailedCapture", "refused"}});
  CHECK_THAT(records::to_pgn(*game), !has("Assisted"));
  game->undo();
  CHECK(game->record().moves == std::vector<std::string>{"e2e4", "d7d5"});
  CHECK_THAT(records::to_pgn(*make_game(game->record())), has("[Assisted \"1\"]"));
  chess::Rng rng(1);
  CHECK_THAT(records::to_pgn(*begin_game(game->record(), rng)), !has("Assisted"));
}

TEST_CASE("A person's values are shown and exported only once the game ends") {
  const auto game = dealt_game("f3 e5 g4", {{"People", "white"}});
  CHECK(game->display().labels()[Square::e5] == "3");
  CHECK(game->display().labels()[Square::g4].empty());
  CHECK_THAT(records::to_pgn(*game), has("[Deal \"" + test::black_values + "\"]"));
  game->play("Qh4");
  CHECK(game->display().labels()[Square::g4] == "4");
  CHECK_THAT(records::to_pgn(*game),
             has("[Deal \"" + test::whole_deal + "\"]") && has("2. g4 Qh4# 0-1"));

  const auto shared = dealt_game("f3", {{"People", "both"}});
  CHECK(shared->display().labels() == Labels());
  CHECK_THAT(records::to_pgn(*shared), !has("Deal"));
}

TEST_CASE("A record of hidden-value chess has its tags and marks") {
  CHECK_THAT(records::to_pgn(*dealt_game("e4 d5 exd5 e5")),
             has("[Variant \"hidden\"]") && has("[FailedCapture \"attacker-falls\"]") &&
                 has("\n1. e4 d5 2. exd5 {[%failed]} 2... e5 *\n"));
  CHECK_THAT(records::to_pgn(*dealt_game("e4 d5 exd5 e5", {{"FailedCapture", "refused"}})),
             has("2. exd5 {[%failed]} 2. e5 *"));
}

TEST_CASE("Any game of hidden-value chess is read back from its PGN") {
  chess::Rng rng(41);
  for (std::size_t round = 0; round < 24; ++round) {
    const Tags tags = {{"FailedCapture", round % 2 == 0 ? "refused" : "attacker-falls"},
                       {"People", std::string(people_names.at(round % 3))}};
    const auto game = begin_game({"hidden", round % 4 == 0 ? test::kiwipete : "", {}, tags}, rng);
    while (game->plies() < 10 * round && !game->result()) {
      const std::vector<std::string> moves = game->legal_moves();
      game->play(moves[rng.below(moves.size())]);
    }
    const auto copy = read_back(records::to_pgn(*game));
    REQUIRE(copy->record().moves == game->record().moves);
    REQUIRE(copy->fen() == game->fen());
    REQUIRE(records::to_pgn(*copy) == records::to_pgn(*game));
    REQUIRE(make_game(game->record())->record() == game->record());
  }
}

TEST_CASE("A record that its deal contradicts is refused with the line") {
  const std::string pgn = records::to_pgn(*dealt_game("e4 d5 exd5 e5 d4 a6 dxe5"));
  const auto with = [&](const std::string& from, const std::string& to) {
    return read_back(test::replaced(pgn, from, to));
  };
  CHECK_THROWS_WITH(with("{[%failed]}", ""), has("line 12") && has("the deal makes it fail"));
  CHECK_THROWS_WITH(with("dxe5", "dxe5 {so [%failed]}"), has("the deal lets it succeed"));
  CHECK_THROWS_WITH(with("a2=3", "a2=2"), has("line 8") && has("'a2=2'"));
  CHECK_THROWS_WITH(with("attacker-falls", "bounces"), has("line 9") && has("'bounces'"));
  CHECK_THROWS_WITH(with("\"hidden\"", "\"chess\""), has("no move fails in this game"));
  CHECK_NOTHROW(with("a6", "a6 (3... exd4 {[%failed]})"));
  CHECK_THROWS_AS(read_back("[Variant \"hidden\"] 1. e4 d5")->play("exd5"), Undecided);
}

}  // namespace
}  // namespace ajeeb::games
