#include "engine/uci/commands.hpp"

#include "engine/uci/options.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::uci {
namespace {

using test::has;
using text::Words;

TEST_CASE("Unknown words before a command are passed over") {
  Words words("joho debug on");
  CHECK(read_verb(words) == Verb::debug);
  CHECK(words.rest() == "on");
  Words other("xboard");
  CHECK(read_verb(other) == Verb::unknown);
}

TEST_CASE("An option's value is the rest of its line") {
  const OptionChange change =
      parse_setoption(Words("name Arm  Calibration value /my  files/value.json \r"));
  CHECK(change.name == "Arm Calibration");
  CHECK(change.value == "/my  files/value.json");
}

TEST_CASE("A go is open-ended only if it has no limit") {
  for (const char* const words : {"", "infinite", "ponder wtime 5", "searchmoves e2e4"})
    CHECK(parse_go(Words(words)).open_ended());
  for (const char* const words : {"wtime 0", "depth", "movetime x", "searchmoves e2e4 nodes 5"})
    CHECK_FALSE(parse_go(Words(words)).open_ended());
}

TEST_CASE("Status text holds no UCI keyword and no second line") {
  CHECK(info_string("out of time\nbestmove e2e4") == "info string out of 'time' 'bestmove' e2e4");
}

TEST_CASE("A wrong value names its option and changes nothing") {
  int overhead = 30;
  Options options;
  options.add_spin("Move Overhead", overhead, {0, 5000}, [&](int value) { overhead = value; });
  CHECK(options.declarations().at(0) ==
        "option name Move Overhead type spin default 30 min 0 max 5000");
  options.apply({"move OVERHEAD", "50"});
  CHECK_THROWS_WITH(options.apply({"Move Overhead", "5001"}), has("Move Overhead") && has("5001"));
  CHECK_THROWS_WITH(options.apply({"Hush", "1"}), has("'Hush'"));
  CHECK(overhead == 50);
}

}  // namespace
}  // namespace ajeeb::uci
