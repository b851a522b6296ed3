#include "bridge/cli/config_file.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::cli {
namespace {

TEST_CASE("A configuration keeps its repeated names and its order and its line numbers") {
  std::string read;
  for (const ConfigLine& line : parse_config("a",
                                             "[x]\nOption = Hash=1 # mine\n; b = c\n[x]\n[y=z]\n"
                                             "option=\"a #2\"\n\n a.b =\nengine = 'c d' 'e'"))
    read += line.place + ": " + line.name + '|' + line.value + '\n';
  CHECK(read ==
        "a, line 2: option|Hash=1\na, line 6: option|a #2\na, line 8: a.b|\n"
        "a, line 9: engine|'c d' 'e'\n");
}

TEST_CASE("A line of a configuration that is no option and no heading is refused") {
  const std::string line = GENERATE("port", "= sim", "[arm", "[arm] port = sim");
  CHECK_THROWS_WITH(parse_config("a", '\n' + line), test::has("a, line 2: '" + line + "' is not"));
}

}  // namespace
}  // namespace ajeeb::cli
