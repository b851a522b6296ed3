#include "bridge/voice/narration.hpp"

#include "tests/bridge/session/session_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::voice {
namespace {

using session::SessionFixture;
using test::has;

TEST_CASE_METHOD(SessionFixture, "The voice tells of moves and advice and the result") {
  using Sentences = std::vector<std::string>;
  begin({.people = "both", .start = "6k1/5ppp/8/4p3/8/5N2/8/R3K3 w"});
  const auto told = [&](const std::function<void()>& action) {
    const session::Scene before = scene();
    action();
    return narrate(before, scene());
  };
  CHECK(told([&] { play("Nxe5"); }) == Sentences{"Knight takes e5."});
  CHECK(told([&] { ask(session::Undo{}); }) == Sentences{"The starting position. White to move."});
  CHECK(told([&] { ask(session::Advise{}); }).empty());
  CHECK(told([&] { engine.say("bestmove f3g5"); }) == Sentences{"I suggest knight to g5."});
  CHECK(told([&] { play("Ra8"); }) == Sentences{"Rook to a8.", "White wins by checkmate."});
}

TEST_CASE("The voice says that the arm has stopped only once it has") {
  using Kind = robot::Notice::Kind;
  const host::Status awaited{.notices = {{Kind::stopping}}};
  CHECK(narrate(host::Status(), awaited).empty());
  CHECK_THAT(narrate(awaited, {.notices = {{Kind::stop_unconfirmed}}}).at(0), has("Cut the power"));
  CHECK(narrate(awaited, {.notices = {{Kind::stopped}}}).at(0) == "The arm has stopped.");
}

TEST_CASE("The voice asks once for what the arm needs") {
  host::Status asking;
  asking.notices = {{.kind = robot::Notice::Kind::supply_pieces,
                     .requests = {{chess::Square::e8, *chess::parse_piece('Q')}}}};
  CHECK(narrate(host::Status{}, asking) ==
        std::vector<std::string>{"Please put a white queen on e8."});
  CHECK(narrate(asking, asking).empty());
}

}  // namespace
}  // namespace ajeeb::voice
