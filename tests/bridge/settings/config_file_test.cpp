#include "bridge/settings/config_file.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::settings {
namespace {

TEST_CASE("A configuration keeps its repeated names and its order and its line numbers") {
  std::string read;
  for (const ConfigLine& line : parse_config("a",
                                             "[x]\nOption = Hash=1 # mine\n; b = c\n[x]\n[y=z]\n"
                                             "option=\"a #2\"\n\n a.b =\nengine = 'c d' 'e'"))
    read += "a, line " + std::to_string(line.number) + ": " + line.name + '|' + line.value + '\n';
  CHECK(read ==
        "a, line 2: option|Hash=1\na, line 6: option|a #2\na, line 8: a.b|\n"
        "a, line 9: engine|'c d' 'e'\n");
}

TEST_CASE("A line of a configuration that is no option and no heading is refused") {
  const std::string line = GENERATE("port", "= sim", "[arm", "[arm] port = sim");
  CHECK_THROWS_WITH(parse_config("a", '\n' + line), test::has("a, line 2: '" + line + "' is not"));
}

Values configured(const std::string& contents) {
  const test::TempFolder files;
  return read_config(files.write("a.conf", contents));
}

TEST_CASE("An unknown setting is named with its line and the nearest known one") {
  CHECK_THROWS_WITH(configured("port = sim\n\nspaek = yes"),
                    test::has("Unknown setting 'spaek' on line 3. Did you mean 'speak'?"));
  CHECK_THROWS_WITH(configured("wallpaper = red"),
                    test::has("Unknown setting 'wallpaper' on line 1.") && !test::has("Did you"));
  CHECK_THROWS_WITH(configured("lip_secret = 1"), test::has("line 1") && !test::has("lip_secret"));
  CHECK_THROWS_WITH(configured("config = b.conf"), test::has("only on the command line"));
}

TEST_CASE("A switch in a configuration takes six words in any letter case") {
  for (const std::string word : {"true", "YES", "On"})
    CHECK(configured("speak = " + word).is_on("speak"));
  for (const std::string word : {"False", "no", "OFF"})
    CHECK_FALSE(configured("speak = " + word).is_on("speak"));
  CHECK_FALSE(configured("").is_on("speak"));
  CHECK_THROWS_WITH(configured("\nspeak = maybe").is_on("speak"),
                    test::has("line 2") && test::has("'maybe'"));
}

}  // namespace
}  // namespace ajeeb::settings
