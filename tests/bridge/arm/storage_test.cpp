#include "tests/bridge/arm/workshop.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::arm {
namespace {

const char* const fresh_slots = "Q.............../q...............";
const char* const queening = "h4 g5 hxg5 h6 gxh6 a6 h7 a5 hxg8=Q";

struct SlottedShop {
  test::Workshop shop{calibration::default_profile()};

  void check_comes_to(const std::string& board, const std::string& slots) {
    shop.finish();
    CHECK(shop.board() == board);
    CHECK(shop.slots() == slots);
    CHECK(shop.believed_slots() == slots);
    CHECK(shop.activity() == "idle");
    CHECK(shop.mishaps.empty());
  }
};

TEST_CASE_METHOD(SlottedShop,
                 "The spare queen comes in for a promotion and goes back for a new game") {
  shop.show(queening);
  check_comes_to("rnbqkbQr/1ppppp2/8/p7/8/8/PPPPPPP1/RNBQKBNR",
                 ".P............../qppn............");
  CHECK(shop.told.empty());

  shop.show("");
  shop.mirror->reset();
  check_comes_to(test::start_placement, fresh_slots);
}

TEST_CASE_METHOD(SlottedShop, "A takeback brings the captured piece out of its slot") {
  shop.show("e4 d5 exd5");
  shop.finish();
  shop.show("e4");
  check_comes_to("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", fresh_slots);
}

TEST_CASE_METHOD(SlottedShop, "The arm sets up a position") {
  shop.show(test::game_of("", "4k3/8/8/8/8/8/8/QQ2K3 w"));
  shop.mirror->reset();
  shop.finish();
  CHECK(shop.board() == "4k3/8/8/8/8/8/8/QQ2K3");
  CHECK(shop.activity() == "idle");
  CHECK(shop.mishaps.empty());
}

TEST_CASE_METHOD(SlottedShop,
                 "A slot that a person may have emptied is left alone until they are all emptied") {
  shop.show("e4 d5 exd5");
  shop.finish();
  const std::string played = shop.board();
  shop.mirror->sync(std::nullopt);
  CHECK(shop.believed_slots() == "Q.............../qp..............");

  shop.mirror->sync(chess::parse_placement("4k3/8/8/8/8/8/8/4K3"));
  CHECK(shop.believed_slots() == "?.............../??..............");
  shop.mirror->sync(chess::parse_placement(played));
  shop.show("e4 d5");
  shop.finish();
  CHECK_THAT(shop.mirror->message(), test::has("put a black pawn on d5"));

  // Nobody has been asked to empty them, so an extra piece may stand in one.
  shop.mirror->sync(table::initial_layout());
  CHECK(shop.believed_slots() == "?.............../??..............");
  shop.mirror->sync(chess::parse_placement(played));
  shop.mirror->lose_track();
  shop.show("");
  CHECK_THAT(shop.mirror->message(), test::has("empty the slots"));
  shop.mirror->sync(std::nullopt);
  CHECK(shop.believed_slots() == fresh_slots);
}

TEST_CASE_METHOD(SlottedShop, "A promotion by hand may have taken the spare queen") {
  shop.show(queening, {true, true});
  shop.finish();
  CHECK(shop.believed_slots() == "?.............../q...............");
}

}  // namespace
}  // namespace ajeeb::arm
