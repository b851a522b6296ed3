#include "tests/bridge/robot/keeper_fixture.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::robot {
namespace {

const char* const fresh_slots = "Q.............../q...............";
const char* const queening = "h4 g5 hxg5 h6 gxh6 a6 h7 a5 hxg8=Q";

struct MirrorWithSlots {
  test::KeeperFixture fixture{calibration::default_profile()};

  void check_comes_to(const std::string& board, const std::string& slots) {
    fixture.finish();
    CHECK(fixture.board() == board);
    CHECK(fixture.slots() == slots);
    CHECK(fixture.believed_slots() == slots);
    CHECK(fixture.activity() == "idle");
    CHECK(fixture.mishaps.empty());
  }
};

TEST_CASE_METHOD(MirrorWithSlots,
                 "The spare queen comes in for a promotion and goes back for a new game") {
  fixture.show(queening);
  check_comes_to("rnbqkbQr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR",
                 ".P............../qppn............");
  CHECK(fixture.told.empty());

  fixture.show("");
  fixture.keeper->reset();
  check_comes_to(test::start_placement, fresh_slots);
}

TEST_CASE_METHOD(MirrorWithSlots, "A takeback brings the captured piece out of its slot") {
  fixture.show("e4 d5 exd5");
  fixture.finish();
  fixture.show("e4");
  check_comes_to("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", fresh_slots);
}

TEST_CASE_METHOD(MirrorWithSlots, "The arm sets up a position") {
  fixture.show(test::game_of("", "4k3/8/8/8/8/8/8/QQ2K3 w"));
  fixture.keeper->reset();
  fixture.finish();
  CHECK(fixture.board() == "4k3/8/8/8/8/8/8/QQ2K3");
  CHECK(fixture.activity() == "idle");
  CHECK(fixture.mishaps.empty());
}

TEST_CASE_METHOD(MirrorWithSlots,
                 "A slot that a person may have emptied is left alone until they are all emptied") {
  fixture.show("e4 d5 exd5");
  fixture.finish();
  const std::string played = fixture.board();
  fixture.keeper->sync(std::nullopt);
  CHECK(fixture.believed_slots() == "Q.............../qp..............");

  fixture.keeper->sync(chess::parse_placement("4k3/8/8/8/8/8/8/4K3"));
  CHECK(fixture.believed_slots() == "?.............../??..............");
  fixture.keeper->sync(chess::parse_placement(played));
  fixture.show("e4 d5");
  fixture.finish();
  CHECK_THAT(fixture.keeper->message(), test::has("put a black pawn on d5"));

  // Nobody has been asked to empty them, so an extra piece may stand in one.
  fixture.keeper->sync(games::initial_layout());
  CHECK(fixture.believed_slots() == "?.............../??..............");
  fixture.keeper->sync(chess::parse_placement(played));
  fixture.keeper->lose_track();
  fixture.show("");
  CHECK_THAT(fixture.keeper->message(), test::has("empty the slots"));
  fixture.keeper->sync(std::nullopt);
  CHECK(fixture.believed_slots() == fresh_slots);
}

TEST_CASE_METHOD(MirrorWithSlots, "A promotion by hand may have taken the spare queen") {
  fixture.show(queening, {true, true});
  fixture.finish();
  CHECK(fixture.believed_slots() == "?.............../q...............");
}

}  // namespace
}  // namespace ajeeb::robot
