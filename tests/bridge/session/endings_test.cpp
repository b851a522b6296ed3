// Clocks, draws, and the question before a blunder.

#include "bridge/voice/narration.hpp"
#include "tests/bridge/host/host_fixture.hpp"
#include "tests/bridge/session/session_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::session {
namespace {

using games::Side;
using std::chrono::seconds;
using test::has;

struct TimedGame : SessionFixture {
  explicit TimedGame(const char* people = "both", const char* start = "") {
    begin({.people = people, .start = start, .clock = TimeControl{120, 5}});
  }

  void play_all(std::string_view moves) {
    for (text::Words words(moves); !words.done();) play(std::string(words.next()));
  }
  [[nodiscard]] std::string times() const {
    const ClockTimes now = scene().clocks.value().at(clock.now());
    return clock_text(now.left[Side::white]) + ' ' + clock_text(now.left[Side::black]);
  }
  /// What is spoken for the change that `action` makes.
  std::string heard(const std::function<void()>& action) {
    const Scene before = scene();
    action();
    return text::join(voice::narrate(before, scene()), " ");
  }
};

TEST_CASE("A time control is minutes and seconds") {
  CHECK(TimeControl::parse("10+5") == TimeControl{600, 5});
  CHECK(TimeControl::parse(" 0.5 + 2 ") == TimeControl{30, 2});
  CHECK(TimeControl::parse("15") == TimeControl{900, 0});
  CHECK(!TimeControl::parse("None").is_timed());
  for (const char* const text :
       {"", "+", "0+5", "5+", "5+-1", "nan+1", "181+0", "5+181", "5,5+0", "1e1"})
    CHECK_THROWS_WITH(TimeControl::parse(text), has("as in 10+5"));
  for (int initial = 1; initial <= 10'800; initial += 7)
    REQUIRE(TimeControl::parse(TimeControl{initial, 3}.text()) == TimeControl{initial, 3});
}

TEST_CASE("Clocks run from the first move and gain their increment") {
  TimedGame game;
  game.clock.pass(seconds(500));
  game.play("e4");
  game.clock.pass(seconds(30));
  CHECK(game.times() == "2:00 1:30");
  game.play("e5");
  game.clock.pass(seconds(7));
  CHECK(game.times() == "1:53 1:35");
  CHECK_THAT(game.heard([&] { game.clock.pass(seconds(53)); }), has("White has 60 seconds left"));
  game.clock.pass(seconds(60));
  CHECK(game.scene().view.result == "black wins by time forfeit");
  CHECK_THAT(game.ask(ExportGame{}), has("[TimeControl \"120+5\"]") && has("time forfeit"));
  game.ask(Undo{});
  CHECK(game.times() == "1:00 1:35");
  game.ask(Undo{});
  CHECK(game.times() == "1:00 1:30");
}

TEST_CASE("Clocks stand still while they are held and while nobody is there") {
  TimedGame game;
  game.play("e4");
  game.game_session.local_play().hold_clocks(true);
  game.clock.pass(seconds(500));
  game.game_session.local_play().hold_clocks(false);
  game.clock.pass(seconds(1));
  game.game_session.leave(1);
  game.clock.pass(seconds(500));
  game.ask(JoinGame{});
  CHECK(game.times() == "2:00 1:59");
}

TEST_CASE("The arm's moves are on nobody's clock and a killed bridge keeps the times") {
  test::HostFixture home;
  home.ask(JoinGame{});
  home.ask(NewGame{{.people = "both", .clock = TimeControl{120, 0}}});
  home.ask(PlayMove{"e4"});
  while (home.host->status().arm != robot::Activity::idle) home.pass_seconds(0.1);
  CHECK(home.clock().now() > 8'000'000);
  home.pass_seconds(20);
  home.ask(PlayMove{"e5"});
  home.pass_seconds(1);
  home.kill_bridge();
  home.start_bridge();
  const ClockTimes times = home.host->scene()->clocks.value();
  CHECK(times.left[Side::white] == 120'000);
  CHECK(std::abs(times.left[Side::black] - 100'000) <= 100);
}

TEST_CASE("Time that is spent in the middle of a move stays spent after a restart") {
  test::HostFixture home;
  home.ask(JoinGame{});
  home.ask(NewGame{{.people = "both", .clock = TimeControl{120, 0}}});
  home.ask(PlayMove{"e4"});
  while (home.host->status().arm != robot::Activity::idle) home.pass_seconds(0.1);
  home.pass_seconds(15.5);
  const bool is_killed = GENERATE(false, true);
  is_killed ? home.kill_bridge() : home.host.reset();
  home.start_bridge();
  const std::int64_t left = home.host->scene()->clocks.value().left[Side::black];
  CHECK(left >= 104'400);
  CHECK(left <= (is_killed ? 105'500 : 104'500));
}

TEST_CASE("A bare king does not win on time") {
  TimedGame game("both", "4k3/8/8/8/8/8/8/Q3K3 b - - 0 1");
  game.play("Kd7");
  game.clock.pass(seconds(120));
  CHECK(game.scene().view.result == "a draw by time forfeit");
}

TEST_CASE("The engine takes only a share of its clock") {
  SessionFixture fixture;
  fixture.begin({.clock = TimeControl{6, 0}});
  fixture.play("e4");
  CHECK_THAT(fixture.engine.thinker->heard, has("go movetime 200\n"));
}

TEST_CASE("With clocks a repetition has to be claimed") {
  TimedGame game;
  game.play_all("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  CHECK_THAT(game.heard([&] { game.play("Ng8"); }), has("You may claim a draw"));
  CHECK(game.scene().turn == Turn::person);
  game.play("Nf3");
  game.ask(Draw{});
  CHECK(game.scene().view.result == "a draw by threefold repetition");
  CHECK(games::make_game(game.current_game.game().record())->score() == "1/2-1/2");
}

TEST_CASE("The engine claims a draw unless it is ahead") {
  const int score = GENERATE(0, 80);
  TimedGame game("white", "4k3/8/8/8/8/8/r7/R3K3 w - - 99 80");
  game.play("Kf1");
  game.engine.say("info score cp " + std::to_string(score) + " pv a2a1;bestmove a2a1");
  CHECK(game.scene().view.result == (score == 0 ? "a draw by the fifty-move rule" : ""));
}

TEST_CASE("An offer of a draw lapses with the other side's move") {
  TimedGame game;
  CHECK(game.heard([&] { game.ask(Draw{}); }) == "White offers a draw.");
  game.play("e4");
  CHECK(game.scene().draw_offer == Side::white);
  game.play("e5");
  CHECK_THROWS_WITH(game.ask(Draw{false}), has("no draw has been offered"));
  game.ask(Draw{});
  game.ask(Draw{});
  CHECK(game.scene().view.result == "a draw by agreement");
}

TEST_CASE("An offer of a draw that is made twice is still only an offer") {
  TimedGame game;
  game.ask(Draw{.is_offer = true});
  game.ask(Draw{.is_offer = true});
  CHECK(game.scene().draw_offer == Side::white);
  game.play("e4");
  game.ask(Draw{.is_offer = true});
  CHECK(game.scene().view.result == "a draw by agreement");
}

TEST_CASE("The engine accepts a draw only when it is worse") {
  TimedGame game("white");
  game.play("e4");
  game.engine.say("info score cp 0 pv e7e5;bestmove e7e5");
  CHECK(game.ask(Draw{}) == "Script declines the draw.");
  game.play("d4");
  game.engine.say("info score cp -400 pv d8h4;bestmove d8h4");
  game.ask(Draw{});
  CHECK(game.scene().view.result == "a draw by agreement");
}

TEST_CASE("The engine offers a draw in a long and level game") {
  test::Rng rng(3);
  const chess::Game moves = test::random_game(rng, 84);
  TimedGame game("white");
  std::vector<std::size_t> offers;
  for (const std::string& move : games::to_texts(moves.moves())) {
    if (game.scene().turn == Turn::person) {
      game.play(move);
    } else {
      game.engine.say(text::join({"info score cp 5 pv", move, ";bestmove", move}, " "));
    }
    if (game.scene().is_offered_draw()) offers.push_back(game.current_game.game().plies());
  }
  CHECK(offers == std::vector<std::size_t>{60, 80});
}

/// Has the engine find that the move which is being checked loses `loss`.
void judge(SessionFixture& current_game, int loss) {
  current_game.engine.say("info score cp 0 pv e2e4;bestmove e2e4");
  current_game.engine.say("info score cp " + std::to_string(loss) + " pv e7e5;bestmove e7e5");
}

TEST_CASE_METHOD(SessionFixture, "A blunder is played only once the person is sure") {
  begin({.warns = true});
  play("g4");
  judge(*this, 300);
  CHECK(scene().asks_if_sure());
  CHECK(moves().empty());
  ask(AnswerWarning{false});
  play("h3");
  judge(*this, 50);
  CHECK(moves() == "h2h3");
  CHECK_THROWS_WITH(ask(AnswerWarning{true}), has("no move to confirm"));
}

TEST_CASE_METHOD(SessionFixture, "The engine waits for a blunder on the board to be taken back") {
  begin({.warns = true});
  game_session.follow_board(0, {"g2g4"});
  judge(*this, 300);
  const auto* const analyst = engine.thinker;
  clock.pass(seconds(14));
  CHECK(scene().asks_if_sure());
  CHECK(engine.thinker == analyst);
  clock.pass(seconds(1));
  engine.say("bestmove d7d5");
  CHECK(moves() == "g2g4 d7d5");
}

TEST_CASE_METHOD(SessionFixture, "No warning tells of hidden values or outlasts a failed engine") {
  begin({.kind = "hidden", .warns = true});
  play("g4");
  CHECK(moves() == "g2g4");
  begin({.kind = "chess"});
  play("g4");
  engine.say("bestmove e2e4");
  CHECK(moves() == "g2g4");
}

}  // namespace
}  // namespace ajeeb::session
