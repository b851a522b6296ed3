#include "bridge/games/roster.hpp"

#include "bridge/records/game_file.hpp"
#include "bridge/records/pgn_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/deals.hpp"

namespace ajeeb::records {
namespace {

using test::has;

std::unique_ptr<games::Game> loaded(const std::string& text) {
  chess::Rng rng(1);
  return games::take_up_game(parse_game("a.pgn", text, 1)->record(), "white", rng);
}

const char* const lost_on_time = R"([Event "Club"] [Site "?"] [Date "1997.05.11"]
[white "Réti, R."] [Black "Tartakower"] [WhiteElo "2500"] [Termination "time forfeit"]
[PlyCount "2"] [SetUp "0"] [Variant "Standard"] [Result "1-0"] 1. e4 c6 1-0)";

TEST_CASE("A loaded game is written with its players and its result") {
  const auto game = loaded(lost_on_time);
  CHECK(game->result_is_recorded());
  CHECK(game->result()->text() == "white wins, as recorded");
  CHECK(to_pgn(*game, {{"Site", "Home"}, {"White", "Person"}, {"Date", "2030.01.01"}}) ==
        R"([Event "Club"]
[Site "Home"]
[Date "1997.05.11"]
[Round "?"]
[White "Réti, R."]
[Black "Tartakower"]
[Result "1-0"]
[Termination "time forfeit"]
[WhiteElo "2500"]

1. e4 c6 1-0

)");
}

TEST_CASE("A move or a takeback removes a recorded result and leaves the names") {
  const games::Tags names = {{"Event", "Club"},
                             {"Date", "1997.05.11"},
                             {"White", "Réti, R."},
                             {"Black", "Tartakower"},
                             {"WhiteElo", "2500"}};
  const auto played_on = loaded(lost_on_time);
  CHECK_THROWS(played_on->play("Ke3"));
  CHECK(played_on->result_is_recorded());
  played_on->play("d4");
  CHECK(played_on->roster() == names);
  CHECK(!played_on->result());

  const auto taken_back = loaded(lost_on_time);
  for (const std::size_t plies : {2U, 1U}) {
    taken_back->undo();
    CHECK(taken_back->plies() == plies);
    CHECK(taken_back->roster() == names);
    CHECK(!taken_back->result());
  }
}

TEST_CASE("A result is read from the tag or else from after the moves") {
  for (const auto& [text, result] : std::map<std::string, std::string>{
           {"1. e4 0-1", "black wins, as recorded"},
           {"[Result \"*\"] 1. e4 ½–½", "a draw, as recorded"},
           {"[Result \"1 - 0\"] 1. e4 0-1", "white wins, as recorded"},
           {"[Result \"0-0\"] *", "both sides lose, as recorded"},
           {"1. 11-15 1-0", "black wins, as recorded"},
           {"1. 11-15 0-2", "white wins, as recorded"},
           {"[Result \"1-1\"] 1. 11-15 *", "a draw, as recorded"},
           {"1. f3 e5 2. g4 Qh4# 0-1", "black wins by checkmate"},
           {"1. f3 e5 2. g4 Qh4# 1-0", "black wins by checkmate"}}) {
    INFO(text);
    const auto game = loaded(text);
    CHECK(game->result().value().text() == result);
    CHECK(game->result_is_recorded() == result.ends_with("recorded"));
    CHECK(loaded(to_pgn(*game))->result().value().text() == result);
  }
  CHECK(!loaded("[Result \"adjourned\"] 1. e4 *")->result());
}

TEST_CASE("A roster holds nothing that could change its game") {
  const auto game = games::make_game({.roster = {{"FEN", "4k3/8/8/8/8/8/8/4K3 w"},
                                                 {"Variant", "Atomic"},
                                                 {"Deal", "a2=3"},
                                                 {"Result", "2-1"},
                                                 {"Event", std::string(254, 'a') + "é"}}});
  CHECK(game->roster() == games::Tags{{"Event", std::string(254, 'a')}});
}

TEST_CASE("A recorded result shows no value that its file kept secret") {
  const auto with_deal = [](const std::string& deal) {
    return loaded(R"([White "A"] [Variant "hidden"] [Deal ")" + deal + "\"] 1. e4 e5 0-1");
  };
  const auto half = with_deal(test::black_values);
  CHECK(half->display().labels()[chess::Square::e4].empty());
  CHECK_THAT(to_pgn(*half), has("[Deal \"" + test::black_values + "\"]") && has("e5 0-1"));

  const auto whole = with_deal(test::whole_deal);
  CHECK_THAT(to_pgn(*whole), has("[Deal \"" + test::whole_deal + "\"]"));
  whole->undo();
  whole->undo();
  CHECK_THAT(to_pgn(*whole), has("[Deal \"" + test::black_values + "\"]") && has("[White \"A\"]") &&
                                 has("[Assisted \"1\"]") && has("1. e4 *"));
}

}  // namespace
}  // namespace ajeeb::records
