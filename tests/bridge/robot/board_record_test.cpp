#include "bridge/robot/board_record.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::robot {
namespace {

TEST_CASE("The arm moves only once its halt and its question and its pause have each ended") {
  BoardRecord record;
  CHECK(record.is<Idle>());
  record.ask_for_set_up(games::initial_layout());
  record.targets.push_back({chess::empty_placement});
  record.hold = Hold::all_moves;
  record.note_stop();
  CHECK(record.is<Halted>());
  CHECK(record.prompt().value().kind == Notice::Kind::set_up_board);
  record.halt.reset();
  CHECK(record.is<WaitingForSetUp>());
  record.question = Question::none;
  CHECK(record.is<Paused>());
  record.hold = Hold::none;
  CHECK(record.is<Moving>());
}

TEST_CASE("Holding the queued moves does not end a pause") {
  BoardRecord record;
  record.hold_queued_moves();
  CHECK(record.is<Idle>());
  record.hold = Hold::all_moves;
  record.hold_queued_moves();
  CHECK(record.is<Paused>());
}

TEST_CASE("A stop stays unconfirmed when the reason for the halt changes") {
  BoardRecord record;
  record.note_stop();
  record.halt_for({Notice::Kind::was_reset});
  CHECK(record.halt_notices().front().kind == Notice::Kind::stop_unconfirmed);
  CHECK(record.confirm_stop());
  CHECK(record.halt_notices().front().kind == Notice::Kind::was_reset);
  CHECK(record.is<Halted>());
}

}  // namespace
}  // namespace ajeeb::robot
