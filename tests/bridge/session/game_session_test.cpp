#include "bridge/session/game_session.hpp"

#include "bridge/host/messages.hpp"
#include "tests/bridge/session/session_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::session {
namespace {

using test::has;

TEST_CASE_METHOD(SessionFixture, "In a new session a person has White against a beginner") {
  CHECK(scene().offered.size() == 20);
  play("e4");
  CHECK(scene().offered.empty());
  CHECK_THROWS_WITH(play("e5"), has("the engine's move"));
  CHECK_THAT(engine.thinker->heard, has("UCI_Elo value 400") && has("moves e2e4\ngo "));
  engine.say("bestmove c7c5");
  CHECK(moves() == "e2e4 c7c5");
}

TEST_CASE_METHOD(SessionFixture, "The engine is told when the game is Chess960") {
  begin({.start = "r3k3/8/8/8/8/8/8/4K1R1 w Gq - 0 1"});
  play("Rg2");
  engine.say("bestmove e8a8");
  play("Ra2");
  CHECK_THAT(engine.thinker->heard,
             has("UCI_Chess960 value true") && has("moves g1g2 e8a8 g2a2\n"));
}

TEST_CASE_METHOD(SessionFixture, "Any game may follow one that was resigned") {
  begin({.kind = "checkers", .people = "both"});
  play("11-15");
  ask(Resign{});
  begin({.kind = "chess"});
  CHECK(scene().view.fen == chess::initial_fen);
  play("e4");
  ask(Resign{});
  begin({.start = test::kiwipete});
  CHECK(scene().view.fen == test::kiwipete);
}

TEST_CASE("A refused console leaves no seed behind for later deals") {
  const auto next_deal = [] {
    SessionFixture fixture;
    fixture.play("e4");
    CHECK_THROWS_WITH(
        fixture.ask(OpenConsole{.options = {.kind = "hidden"}, .play_options = {.deal_seed = 7}},
                    2),
        has("unfinished"));
    fixture.begin({.kind = "hidden"});
    return fixture.current_game.game().record().tags.at("Deal");
  };
  CHECK(next_deal() != next_deal());
}

TEST_CASE_METHOD(SessionFixture, "Undo goes back to the person's own turn and redo returns") {
  CHECK_THROWS_WITH(ask(Undo{}), has("no move of yours"));
  play("e4");
  engine.say("bestmove c7c5");
  ask(Undo{});
  CHECK(moves().empty());
  ask(Redo{});
  CHECK(moves() == "e2e4 c7c5");
  CHECK_THROWS_WITH(ask(Redo{}), has("no move to redo"));

  begin({.people = "black"});
  engine.say("bestmove d2d4");
  CHECK_FALSE(scene().can_undo);

  begin({.people = "both"});
  play("e4");
  play("e5");
  ask(Undo{});
  CHECK(moves() == "e2e4");
}

TEST_CASE_METHOD(SessionFixture, "The answer to a position that was taken back is not played") {
  play("e4");
  ask(Undo{});
  play("d4");
  CHECK_THAT(engine.thinker->heard, has("stop\n") && !has("d2d4"));
  engine.say("bestmove c7c5");
  CHECK(moves() == "d2d4");
  engine.say("bestmove d7d5");
  CHECK(moves() == "d2d4 d7d5");
}

TEST_CASE_METHOD(SessionFixture, "An engine that ignores stop is replaced") {
  play("e4");
  ask(Undo{});
  play("d4");
  clock.pass(std::chrono::seconds(3));
  CHECK_FALSE(engine.processes.front().running);
  engine.say("bestmove d7d5");
  CHECK(moves() == "d2d4 d7d5");
}

TEST_CASE_METHOD(SessionFixture, "A move for a position that has gone is refused") {
  begin({.people = "both"});
  const std::uint64_t seen = scene().revision;
  ask(PlayMove{"e4", seen});
  CHECK_THROWS_WITH(ask(PlayMove{"e5", seen}), has("changed in the meantime"));
}

TEST_CASE_METHOD(SessionFixture,
                 "An engine's wrong move or death leaves the game for another try") {
  play("e4");
  SECTION("a wrong move") { engine.say("bestmove e7e4"); }
  SECTION("death") { engine.thinker->receiver.on_end("was killed"); }
  CHECK_THAT(scene().opponent.fault, has("'e7e4'") || has("was killed"));
  CHECK(moves() == "e2e4");
  ask(StartEngine{});
  engine.say("bestmove e7e5");
  CHECK(moves() == "e2e4 e7e5");
}

TEST_CASE_METHOD(SessionFixture, "Advice comes from a second engine at full strength") {
  ask(Advise{});
  CHECK(scene().advising);
  CHECK(engine.thinker == &engine.processes.back());
  CHECK(engine.processes.size() == 2);
  CHECK_THAT(engine.thinker->heard, has("MultiPV value 5") && !has("UCI_Elo"));
  engine.say(
      "info multipv 1 score cp 30 pv e2e4;info multipv 2 score mate -3 pv f2f3;"
      "info multipv 3 score cp 0 pv e2e5;bestmove e2e4");
  const std::vector<Suggestion> advice = scene().advice;
  REQUIRE(advice.size() == 2);
  CHECK(advice[0].description.plain == "e2-e4");
  CHECK(advice[0].centipawns == 30);
  CHECK(advice[1].mate == -3);
  play("d4");
  CHECK(scene().advice.empty());
}

TEST_CASE_METHOD(SessionFixture, "The engine does not move while nobody is there") {
  play("e4");
  game_session.leave(1);
  engine.say("bestmove e7e5");
  CHECK(moves() == "e2e4");
  ask(JoinGame{}, 2);
  engine.say("bestmove c7c5");
  CHECK(moves() == "e2e4 c7c5");
}

TEST_CASE_METHOD(SessionFixture, "A resignation is the person's and outlasts the engine's reply") {
  play("e4");
  const Resign resignation{.game_number = scene().game_number};
  engine.say("bestmove e7e5");
  SECTION("in the same game") {
    CHECK_THROWS_WITH(ask(Resign{.side = games::Side::black}), has("you play white"));
    ask(resignation);
    CHECK(scene().view.result == "black wins by resignation");
  }
  SECTION("but not another game") {
    begin({});
    CHECK_THROWS_WITH(ask(resignation), has("another game"));
  }
}

TEST_CASE_METHOD(SessionFixture, "Of two people either may resign") {
  begin({.people = "both"});
  play("e4");
  ask(Resign{.side = games::Side::white});
  CHECK(scene().view.result == "black wins by resignation");
}

TEST_CASE_METHOD(SessionFixture,
                 "A loaded game keeps its players and result until a person goes on") {
  const auto load = [&](const std::vector<std::string>& played) {
    ask(LoadGame{.game = {.moves = played, .roster = {{"White", "Morphy"}, {"Result", "1-0"}}}});
  };
  load({"e2e4"});
  CHECK(scene().turn == Turn::nobody);
  CHECK_THAT(ask(ExportGame{}), has("[White \"Morphy\"]") && has("1. e4 1-0"));
  load({"e2e4", "e7e5"});
  CHECK(scene().view.score == "1-0");
  play("Nf3");
  CHECK_THAT(ask(ExportGame{}), has("[White \"Person\"]") && has("2. Nf3 *"));
}

TEST_CASE_METHOD(SessionFixture, "A resignation ends the game and can be taken back") {
  play("e4");
  ask(Resign{});
  CHECK(scene().view.result == "black wins by resignation");
  CHECK_THAT(ask(ExportGame{}), has("[Black \"Script (level 400)\"]") && has("0-1"));
  CHECK_THROWS_WITH(play("d4"), has("the game is over"));
  ask(Undo{});
  CHECK(moves() == "e2e4");
  CHECK(scene().turn == Turn::engine);
}

TEST_CASE_METHOD(SessionFixture, "A wish that cannot be granted changes nothing") {
  play("e4");
  CHECK_THROWS_WITH(begin({.people = "grey"}), has("'grey'"));
  CHECK_THROWS_WITH(begin({.elo = 3000}), has("2000"));
  CHECK_THROWS_WITH(begin({.people = "black", .start = "8/8/8/8/8/8/8/8 w"}), has("king"));
  CHECK(moves() == "e2e4");
  CHECK(scene().settings == GameSettings{});
}

TEST_CASE_METHOD(SessionFixture, "People only watch a GUI's game") {
  current_game.take_control(9, games::GameOwner::gui, false);
  game_session.set_external_game(
      {games::make_game({}), {}, false, games::GameIdentity::another_game});
  CHECK(scene().offered.empty());
  CHECK_THROWS_WITH(play("e4"), has("a GUI is already playing"));
  CHECK_THROWS_WITH(begin({}), has("a GUI is already playing"));
  current_game.leave(9);
  CHECK_THROWS_WITH(play("e4"), has("Begin a new one"));
  begin({});
  CHECK_NOTHROW(play("e4"));
}

TEST_CASE_METHOD(SessionFixture, "The arm leaves a person's pieces to them when asked") {
  ask(SetOwnPieces{true});
  play("e4");
  CHECK(moved[games::Side::white]);
  CHECK_FALSE(moved[games::Side::black]);
  CHECK_FALSE(doubted);
  // They may well put the pawn back themselves.
  SECTION("on a takeback") { ask(Undo{}); }
  SECTION("on a new game") { begin({}); }
  CHECK(doubted);
}

TEST_CASE("Deals that differ only in a person's own values look the same to them") {
  const auto seen = [](const std::string& own_values) {
    SessionFixture fixture;
    fixture.begin({.kind = "hidden"});
    fixture.game_session.set_external_game(
        {games::make_game({"hidden",
                           "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1",
                           {},
                           {{"Deal", own_values + " e1=10 a7=3 b7=4 e8=10"}, {"People", "white"}}}),
         {},
         false,
         games::GameIdentity::another_game});
    fixture.ask(Advise{});
    const std::string to_adviser = fixture.engine.thinker->heard;
    CHECK_THAT(to_adviser, has("a7=3"));
    return host::encode(host::Message(fixture.scene())) + fixture.ask(ExportGame{}) + to_adviser;
  };
  CHECK(seen("a2=3 b2=4") == seen("a2=8 b2=6"));
}

}  // namespace
}  // namespace ajeeb::session
