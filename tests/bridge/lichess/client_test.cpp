// Whole online games through a Host, in simulated time. tests/browser/lichess_test.js covers the
// real HTTP client, the console and the page.

#include "tests/bridge/host/host_fixture.hpp"
#include "tests/bridge/lichess/fake_server.hpp"

namespace ajeeb::lichess {
namespace {

using test::has;
using Posts = std::vector<std::string>;

const std::string event_path = "/api/stream/event";
const std::string seek_path = "/api/board/seek";
const std::string game_path = "/api/board/game/stream/Game0001";

std::string game_state(const std::string& moves,
                       const std::string& more = R"("status":"started")") {
  return R"({"type":"gameState","moves":")" + moves + R"(","wtime":600000,"btime":590000,)" + more +
         "}";
}

struct OnlineFixture {
  OnlineFixture() {
    bridge.http = server.http();
    bridge.settings.arm.port = "none";
    bridge.host.reset();
    start();
  }

  void start() {
    bridge.start_bridge();
    bridge.ask(Request{Account{FakeServer::url, "lip_secret"}});
  }
  void answer_account() const {
    server.reply("/api/account", 200, R"({"id":"robot","username":"Robot"})");
  }
  void look_for(FindGame::Way way, const std::string& name = "") {
    bridge.ask(Request{FindGame{way, name, session::TimeControl::parse("10+5")}});
    if (server.is_open("/api/account")) answer_account();
    server.begin(event_path);
    bridge.pass_seconds(1);
  }
  void send_game(const std::string& moves) {
    server.begin(game_path);
    server.send(game_path,
                R"({"type":"gameFull","id":"Game0001","clock":{"initial":600000,"increment":5000},)"
                R"("white":{"id":"robot","name":"Robot"},"black":{"id":"mary","name":"Mary"},)"
                R"("initialFen":"startpos","state":)" +
                    game_state(moves) + "}");
    bridge.pass_seconds(0);
  }
  void begin_game() {
    look_for(FindGame::Way::seek);
    server.send(event_path, R"({"type":"gameStart","game":{"gameId":"Game0001"}})");
    send_game("");
    server.posts.clear();
  }
  [[nodiscard]] session::Scene scene() const { return *bridge.host.value().scene(); }

  FakeServer server;
  test::HostFixture bridge;
};

TEST_CASE_METHOD(OnlineFixture, "Nothing is sent to Lichess until someone asks for a game") {
  bridge.pass_seconds(60);
  CHECK_FALSE(server.is_open("/api/account"));
  look_for(FindGame::Way::seek);
  CHECK(server.posts == Posts{seek_path + "?time=10&increment=5&rated=false"});
  CHECK(scene().lobby.looking);
  CHECK_THROWS_WITH(bridge.ask(session::PlayMove{"e4"}), has("no opponent"));
}

TEST_CASE_METHOD(OnlineFixture, "An online game allows no help and Lichess decides its result") {
  begin_game();
  CHECK(scene().opponent.name == "Mary");
  bridge.ask(session::PlayMove{"e4"});
  server.reply("/api/board/game/Game0001/move/e2e4");
  CHECK_THROWS_WITH(bridge.ask(session::PlayMove{"e5"}), has("opponent's move"));
  server.send(game_path, game_state("e2e4 e7e5"));
  CHECK_THROWS_WITH(bridge.ask(session::Undo{}), has("cannot be taken back"));
  CHECK_THROWS_WITH(bridge.ask(session::Advise{}), has("fair play"));
  CHECK_THROWS_WITH(bridge.ask(session::NewGame{{.replace = true}}), has("resign first"));
  CHECK(scene().view.opening.empty());

  bridge.ask(session::Resign{});
  CHECK(server.posts.back() == "/api/board/game/Game0001/resign");
  CHECK(scene().view.result.empty());
  server.send(game_path, game_state("e2e4 e7e5", R"("status":"resign","winner":"black")"));
  CHECK(scene().view.result == "black wins by resignation");

  bridge.ask(session::NewGame{{.people = "both"}});
  bridge.ask(session::PlayMove{"d4"});
  CHECK_FALSE(scene().online);
  CHECK_FALSE(scene().clocks);
  CHECK(scene().can_undo);
}

TEST_CASE_METHOD(OnlineFixture, "After a kill a move is sent again only if Lichess lacks it") {
  const bool has_arrived = GENERATE(false, true);
  begin_game();
  bridge.ask(session::PlayMove{"e4"});
  bridge.kill_bridge();
  server.posts.clear();
  start();
  answer_account();
  send_game(has_arrived ? "e2e4" : "");
  CHECK(scene().view.entries.size() == 1);
  CHECK(server.posts == (has_arrived ? Posts{} : Posts{"/api/board/game/Game0001/move/e2e4"}));
}

TEST_CASE_METHOD(OnlineFixture, "A move that Lichess refuses is taken back") {
  begin_game();
  bridge.ask(session::PlayMove{"e4"});
  server.reply("/api/board/game/Game0001/move/e2e4", 400, R"({"error":"Not your turn"})");
  bridge.pass_seconds(1);
  send_game("");
  CHECK_THAT(bridge.told, has("Not your turn"));
  CHECK(scene().view.entries.empty());
  CHECK(server.posts.size() == 1);
}

TEST_CASE_METHOD(OnlineFixture, "A new process waits until Lichess has dropped the last seek") {
  look_for(FindGame::Way::seek);
  bridge.host.reset();
  start();
  look_for(FindGame::Way::seek);
  bridge.pass_seconds(9);
  CHECK_FALSE(server.is_open(seek_path));
  bridge.pass_seconds(4);
  CHECK(server.is_open(seek_path));
}

TEST_CASE_METHOD(OnlineFixture, "A Lichess challenge can be withdrawn or declined") {
  look_for(FindGame::Way::challenge, "Mary");
  server.begin("/api/challenge/Mary");
  server.send("/api/challenge/Mary", R"({"id":"Game0001"})");
  SECTION("withdrawn") {
    bridge.ask(Request{StopLooking{}});
    CHECK(server.posts.back() == "/api/challenge/Game0001/cancel");
  }
  SECTION("declined") {
    server.send(event_path, R"({"type":"challengeDeclined","challenge":{"id":"Game0001"}})");
    CHECK(scene().lobby.fault == "the challenge was declined");
    CHECK(server.posts.size() == 1);
  }
  CHECK_FALSE(scene().lobby.looking);
  CHECK_FALSE(scene().online);
}

}  // namespace
}  // namespace ajeeb::lichess
