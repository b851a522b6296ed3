#include "bridge/host/saved_state.hpp"

#include "bridge/host/state_folder.hpp"
#include "bridge/robot/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::host {
namespace {

using test::has;
using test::replaced;

// A released format: later releases must still read this text.
const std::string version_1 =
    R"({"version":1,"game":"chess",)"
    R"("start":"4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1","moves":["e4d5"],"owner":"gui",)"
    R"("by_hand":[true,false],"last_arm":{"port":"/dev/ttyACM0","calibration":"default"},)"
    R"("real_board":{"believed":"4k3/8/8/3p4/4P3/8/8/4K3","reached":"4k3/8/8/3p4/4P3/8/8/4K3",)"
    R"("targets":[{"layout":"4k3/8/8/3P4/8/8/8/4K3","by_hand":false}],)"
    R"("unconfirmed":false,"asking":false,"held":true,"halt":"Stopped.","identity":4000000000,)"
    R"("flight":{"piece":"p","from":"d5","to":"bin","number":7,"lost":true}}})"
    "\n";

/// That text, or one made from it, as version 5 has it.
std::string as_version_5(const std::string& text, const std::string& version) {
  const std::string halt = R"("halt":{"kind":"other","detail":"Stopped."},)";
  const std::string identity = R"("identity":4000000000,)";
  return replaced(replaced(text, version, ":5,"), R"("halt":"Stopped.",)" + identity,
                  identity + halt);
}

TEST_CASE("Saved state of version 1 opens whole") {
  const SavedState state = parse_saved_state(version_1);
  CHECK(state.game.moves == std::vector<std::string>{"e4d5"});
  CHECK(state.owner == games::GameOwner::gui);
  CHECK_FALSE(state.hardware.simulated_board);
  const robot::BoardRecord& board = state.hardware.real_board.value();
  CHECK(to_fen(board.last_target()) == "4k3/8/8/3P4/8/8/8/4K3");
  CHECK(board.identity == 4'000'000'000);
  CHECK(describe(board.pending.value().transfer) == "the black pawn from d5 to the bin");
  CHECK(to_json(state) == as_version_5(version_1, ":1,"));
}

TEST_CASE("Saved state of version 2 has slots and the name of its PGN") {
  std::string text = replaced(version_1, ":1,", ":2,");
  text = replaced(text, R"("by_hand":[)", R"("pgn":"2026-12-25-120000.pgn","by_hand":[)");
  text = replaced(text, R"("flight")", R"("slots":"Q?./qn","flight")");
  text = replaced(text, R"("bin")", R"("black slot 1")");
  const SavedState state = parse_saved_state(text);
  CHECK(state.hardware.real_board.value().storage.at({chess::Color::black, 1}) ==
        chess::parse_piece('n'));
  CHECK(to_json(state) == as_version_5(text, ":2,"));
  CHECK_THROWS_WITH(parse_saved_state(replaced(text, "Q?.", "Q!.")), has("'slots'"));
  CHECK_THROWS_WITH(parse_saved_state(replaced(text, "2026-", "../")), has("'pgn'"));
}

TEST_CASE("Saved state of version 3 has a resignation and the last choice of game") {
  const std::string text =
      R"({"version":3,"game":"chess","start":"4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1",)"
      R"("moves":["e4d5"],"owner":"console","resigned":"black","lineup":{"game":"chess",)"
      R"("rule":"","people":"black","evaluator":"material","elo":1200,"depth":3}})"
      "\n";
  const SavedState state = parse_saved_state(text);
  CHECK(state.game.ending == games::Ending::resignation_of(games::Side::black));
  CHECK(state.session.settings == session::GameSettings{"chess", "", "black", "material", 1200, 3});
  CHECK(to_json(state) == replaced(replaced(text, ":3,", ":5,"), R"("resigned":"black")",
                                   R"("ending":{"reason":"resignation","winner":"white"})"));
  CHECK_THROWS_WITH(parse_saved_state(replaced(text, "1200", "-5")), has("-5"));
  CHECK_THROWS_WITH(parse_saved_state(replaced(text, "black", "grey")), has("'resigned'"));
}

TEST_CASE("Saved state of version 4 has players and a pause and a stop that is unconfirmed") {
  std::string text = as_version_5(version_1, ":1,");
  text = replaced(text, R"("by_hand":[)", R"("roster":{"Result":"1-0","White":"Tal"},"by_hand":[)");
  text = replaced(text, R"("last_arm")", R"("own_pieces":true,"last_arm")");
  text = replaced(text, R"("flight")", R"("paused":true,"stop_unconfirmed":true,"flight")");
  const SavedState state = parse_saved_state(replaced(text, ":5,", ":4,"));
  CHECK(state.game.roster.at("White") == "Tal");
  CHECK(state.session.own_pieces.remembered);
  CHECK(state.hardware.real_board.value().hold == robot::Hold::all_moves);
  CHECK_THAT(to_text(state.hardware.real_board.value().halt_notices()), has("Cut the power"));
  CHECK(to_json(state) == text);
}

TEST_CASE("Each sentence that version 3 saved for a halt becomes its kind and its detail") {
  using Kind = robot::Notice::Kind;
  const std::string power = " If this happens again, give the servos a power supply of their own.";
  const std::map<Kind, std::string> sentences = {
      {Kind::stopped, "The arm is stopped. 'arm resume' lets it go on."},
      {Kind::stopped_unasked,
       "The arm was stopped at its own end, as by its button. 'arm resume' lets it go on."},
      {Kind::reset_in_transfer,
       "The arm's controller was reset before it reported the end of the move of the black pawn "
       "from d5 to the bin, so that piece's place is in doubt. Put it on d5, or tell 'arm sync' "
       "what stands on the board. Then stand clear and use 'arm resume'." +
           power},
      {Kind::reset_in_motion,
       "The arm's controller was reset while the arm was moving. Stand clear and use 'arm "
       "resume'." +
           power},
      {Kind::was_reset,
       "The arm is halted since its controller was reset. Stand clear and use 'arm resume'."},
      {Kind::cannot_save,
       "The arm is halted, because it could lose track of the board: cannot write a.json: No space "
       "left on device. Put that right, then use 'arm resume'."},
      {Kind::command_refused,
       "The arm is halted: its firmware refused CARRY (limit). Check the calibration, then use "
       "'arm resume'."},
      {Kind::firmware_outdated,
       "The arm is halted: its firmware refused JOG (unknown). Flash this release's firmware, then "
       "use 'arm resume'."}};
  std::map<Kind, std::string> details = {
      {Kind::cannot_save, "cannot write a.json: No space left on device"},
      {Kind::command_refused, "CARRY (limit)"},
      {Kind::firmware_outdated, "JOG (unknown)"}};
  for (const auto& [kind, sentence] : sentences) {
    const SavedState state =
        parse_saved_state(replaced(replaced(version_1, ":1,", ":3,"), "Stopped.", sentence));
    CHECK(state.hardware.real_board.value().halt.value().kind == kind);
    CHECK(state.hardware.real_board.value().halt.value().detail == details[kind]);
    CHECK(parse_saved_state(to_json(state)) == state);
  }
}

TEST_CASE("Every kind of ending is saved and has its words") {
  using Reason = games::Ending::Reason;
  for (const auto& [ending, words] : std::vector<std::pair<games::Ending, std::string>>{
           {{Reason::agreement}, "a draw by agreement"},
           {{Reason::time, games::Side::black}, "black wins by time forfeit"},
           {{Reason::abandonment, games::Side::white}, "white wins by abandonment"}}) {
    const SavedState state = parse_saved_state(to_json({.game = {.ending = ending}}));
    CHECK(games::make_game(state.game)->result().value().text() == words);
  }
}

TEST_CASE("A stop finds the port with no readable state") {
  const test::TempFolder temp;
  const StateFolder folder(temp / "");
  const auto find_port = folder.stop_route().find_port;
  CHECK(find_port() == stop::ArmPort{});
  temp.write("state.json", version_1);
  CHECK(find_port() == stop::ArmPort{"/dev/ttyACM0", ""});
  temp.write("state.json", "{");
  CHECK_THROWS_WITH(find_port(), has("--port"));
  temp.write("port.json", R"({"version":1,"port":"/dev/ttyUSB0"})");
  CHECK(find_port() == stop::ArmPort{"/dev/ttyUSB0", ""});
  folder.note_port({"/dev/ttyUSB1", "grbl"});
  CHECK(test::contents_of(temp / "port.json") ==
        "{\"version\":2,\"port\":\"/dev/ttyUSB1\",\"controller\":\"grbl\"}\n");
  CHECK(find_port() == stop::ArmPort{"/dev/ttyUSB1", "grbl"});
}

TEST_CASE("Damaged or newer state is refused with the cause") {
  const auto with = [](const std::string& from, const std::string& to) {
    return parse_saved_state(replaced(version_1, from, to));
  };
  CHECK_THROWS_WITH(with(":1,", ":99,"), has("version 99"));
  CHECK_THROWS_WITH(with("e4d5", "e4e8"), has("'e4e8'"));
  CHECK_THROWS_WITH(with("\"halt\"", "\"hold\""), has("'halt' is missing"));
  CHECK_THROWS_WITH(with(":7", ":70000"), has("'number'"));
  CHECK_THROWS_WITH(with("\"d5\"", "\"d9\""), has("'from'"));
  CHECK_THROWS_WITH(with("\"targets\":[", "\"targets\":[3,"), has("'targets' cannot be"));
  CHECK_THROWS_WITH(with("{", "{\"lineup\":[],"), has("'lineup' cannot be '[]'"));
  CHECK_THROWS_WITH(parse_saved_state("[1]"), has("not an object"));
  CHECK_THROWS_WITH(parse_saved_state(version_1.substr(0, 90)), has("not JSON"));
  CHECK_THROWS_WITH(parse_saved_state("\xEF\xBB\xBF" + version_1), has("not JSON"));
}

TEST_CASE("Saved state keeps the bytes of a path") {
  const test::TempFolder temp;
  const StateFolder folder(temp / "");
  SavedState state;
  state.hardware.last_arm = {"/dev/a\xC2\xA0z", "/home/r\xE9ti.json"};
  folder.save(state, platform::Durability::survives_kill);
  CHECK(folder.load().hardware.last_arm == state.hardware.last_arm);
}

TEST_CASE("One holder at a time locks a state folder") {
  const test::TempFolder temp;
  const StateFolder folder(temp / "new/state");
  auto lock = folder.try_lock();
  CHECK(lock);
  CHECK_FALSE(folder.try_lock());
  CHECK(std::filesystem::status(folder.path()).permissions() == std::filesystem::perms::owner_all);
  lock.reset();
  CHECK(folder.try_lock());
}

TEST_CASE("Saved state of version 1 keeps a deal and its failed captures") {
  const std::string text =
      R"({"version":1,"game":"hidden","start":"4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1",)"
      R"("moves":["e4d5?"],"owner":"console","tags":{"Deal":"e1=10 e4=3 d5=8 e8=10",)"
      R"("FailedCapture":"refused","People":"white"}})"
      "\n";
  const std::string settings = R"(,"lineup":{"game":"hidden","rule":"refused","people":"white",)"
                               R"("evaluator":"","elo":400,"depth":0}})";
  CHECK(to_json(parse_saved_state(text)) ==
        replaced(replaced(text, ":1,", ":5,"), "}}", "}" + settings));
  CHECK_THROWS_WITH(parse_saved_state(replaced(text, "d5=8", "d5=3")), has("lets it succeed"));
}

}  // namespace
}  // namespace ajeeb::host
