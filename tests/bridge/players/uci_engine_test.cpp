#include "bridge/players/uci_engine.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::players {
namespace {

using namespace std::chrono_literals;
using test::has;

/// A player whose engine says only what the test has it say.
struct PlayerFixture {
  class Pipe final : public platform::Channel {
   public:
    explicit Pipe(std::string& heard) : heard_(heard) {}
    void write(std::string_view bytes) override { heard_ += bytes; }

   private:
    std::string& heard_;
  };

  void say(const std::string& line) const { engine.on_line(line); }

  /// Returns once the engine has been told to go.
  void ask(const std::string& limits) {
    heard.clear();
    player.ask({.position = "position startpos", .limits = limits},
               [this](const UciEngine::SearchResult& given) { answer = given; });
    if (heard == "uci\n") {
      for (const std::string& line : introduction) say(line);
      say("uciok");
      say("readyok");
    }
    REQUIRE(heard.ends_with("go " + limits + '\n'));
    heard.clear();
  }

  /// Meanwhile the engine answers each `isready`, and does nothing else.
  void pass_while_ready(std::chrono::seconds time) {
    for (; time > 0s; time -= 1s) {
      const std::size_t before = heard.size();
      clock.pass(1s);
      if (heard.substr(before) == "isready\n") say("readyok");
    }
  }

  test::ManualClock clock;
  platform::Receiver engine;
  std::vector<std::string> introduction;
  std::string heard;
  std::string fault;
  std::vector<std::string> remarks;
  UciEngine::SearchResult answer;
  UciEngine player{clock,
                   [this](platform::Receiver receiver) {
                     engine = std::move(receiver);
                     return std::make_unique<Pipe>(heard);
                   },
                   {[] {}, [this](const std::string& cause) { fault = cause; },
                    [this](const std::string& remark) { remarks.push_back(remark); }}};
};

TEST_CASE_METHOD(PlayerFixture, "An engine that overruns its time is told to stop") {
  ask("depth 30 movetime 120000");
  clock.pass(124s);
  CHECK(heard.empty());
  say("info depth 9 pv d2d4");
  clock.pass(2s);
  CHECK(heard == "stop\n");

  SECTION("its move is then played") {
    say("bestmove e2e4");
    clock.pass(1h);
    CHECK(answer.move == "e2e4");
    CHECK(fault.empty());
  }
  SECTION("with no move it is a fault, and the next question starts another") {
    say("info depth 10 pv d2d4");
    clock.pass(10s);
    CHECK_THAT(fault, has("has not moved in its time") && has("'stop'"));
    CHECK_FALSE(player.asked());
    ask("movetime 10");
    say("bestmove e2e4");
    CHECK(answer.move == "e2e4");
  }
}

TEST_CASE_METHOD(PlayerFixture, "A search to a depth may take long while it shows life") {
  ask("depth 40");
  SECTION("by answering isready") {
    for (int depth = 30; depth < 40; ++depth) {
      pass_while_ready(9min);
      say("info depth " + std::to_string(depth));
    }
  }
  SECTION("by its output alone") {
    for (int line = 0; line < 100; ++line) {
      clock.pass(45s);
      say("info nodes 1");
    }
  }
  CHECK_THAT(heard, !has("stop"));
  say("bestmove e2e4");
  CHECK(answer.move == "e2e4");
  CHECK(fault.empty());
}

TEST_CASE_METHOD(PlayerFixture, "An engine that hangs in a search to a depth is a fault") {
  ask("depth 5");
  SECTION("altogether") {
    clock.pass(70s);
    CHECK_THAT(fault, has("silent"));
  }
  SECTION("though it answers isready") {
    pass_while_ready(11min);
    CHECK_THAT(fault, has("no progress"));
  }
  CHECK(heard.ends_with("isready\nstop\n"));
}

TEST_CASE_METHOD(PlayerFixture, "A search that has ended is no longer watched") {
  ask("depth 5");
  SECTION("answered") {}
  SECTION("cancelled") { player.cancel(); }
  say("bestmove e2e4");
  heard.clear();
  clock.pass(1h);
  CHECK(heard.empty());
  CHECK(fault.empty());
}

TEST_CASE_METHOD(PlayerFixture, "Only a few of an engine's remarks are passed on for each search") {
  for (int search = 0; search < 2; ++search) {
    remarks.clear();
    ask("depth 5");
    for (int remark = 0; remark < 1000; ++remark) say("info string " + std::to_string(remark));
    say("bestmove e2e4");
    CHECK(remarks == std::vector<std::string>{"0", "1", "2", "3", "4"});
  }
}

TEST_CASE_METHOD(PlayerFixture, "A long remark is cut between characters") {
  ask("depth 5");
  say("info string " + std::string(299, 'a') + "é" + std::string(1 << 20, 'b'));
  CHECK(remarks == std::vector{std::string(299, 'a') + "..."});
}

TEST_CASE_METHOD(PlayerFixture, "Little is kept of an engine's overlong moves and options") {
  const std::string word(5000, 'x');
  std::string many_choices = "option name Evaluator type combo default 0";
  for (int choice = 0; choice < 100'000; ++choice) many_choices += " var " + std::to_string(choice);
  introduction = {many_choices, "option name " + word + " type button",
                  "option name Style type combo default a var a var " + word + " var b"};
  for (int option = 0; option < 2000; ++option)
    introduction.push_back("option name P" + std::to_string(option) + " type button");
  ask("depth 5");
  say("info pv e2e4" + word);
  say("bestmove e2e4" + word);

  CHECK(answer.move.size() == 128);
  CHECK(answer.lines.at(1).move.size() == 128);
  const EngineProfile profile = player.profile().value_or(EngineProfile());
  REQUIRE(profile.option("P500") != nullptr);
  CHECK(profile.option("P1500") == nullptr);
  CHECK(profile.option(word) == nullptr);
  CHECK(profile.option("Evaluator")->choices.size() == 256);
  CHECK(profile.option("Style")->choices == std::vector<std::string>{"a", "b"});
}

}  // namespace
}  // namespace ajeeb::players
