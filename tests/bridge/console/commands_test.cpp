#include "bridge/console/commands.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::console {
namespace {

TEST_CASE("At the console 960 is a game and level 960 a level") {
  const auto parsed = [](const char* words) { return parse_game_options(text::Words(words), {}); };
  CHECK(parsed("960").chess960);
  CHECK(!parsed("960").elo);
  CHECK(parsed("level 960").elo == 960);
  CHECK(!parsed("level 960").chess960);
  CHECK(parsed("960 1200 3+2").clock == session::TimeControl{180, 2});
}

TEST_CASE("The console recognises an arm stop in any letter case and spacing") {
  using Line = stop::Button::Line;
  CHECK(classify("  ARM   Stop ") == Line::stop);
  CHECK(classify("arm resume") == Line::resume);
  CHECK(classify("arm stopped") == Line::other);
  CHECK(classify("save arm stop") == Line::other);
}

TEST_CASE("A command is the first word of a line, in any letter case or as a synonym") {
  CHECK(command_in("  NEW black") == "new");
  CHECK(command_in("Exit") == "quit");
  CHECK(command_in("accept") == "yes");
  CHECK(command_in("decline") == "no");
  CHECK(command_in("claim") == "draw");
  CHECK(command_in("?") == "help");
}

TEST_CASE("A number after a file's name is a game's index unless it is part of the name") {
  const test::TempFolder folder;
  const std::string round = folder.write("round 2", "1. e4 *");
  CHECK(parse_game_in_file(round).file == round);
  CHECK(!parse_game_in_file(round).index);
  CHECK(parse_game_in_file("'my games.pgn' 3").file == "my games.pgn");
  CHECK(parse_game_in_file("'my games.pgn' 3").index == 3);
}

}  // namespace
}  // namespace ajeeb::console
