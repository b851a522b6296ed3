#include "bridge/teach/keys.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::teach {
namespace {

TEST_CASE("Arrows become letters and no other special key leaves a stray one") {
  CHECK(to_keys("\033[A\033OB\033[D\033[5~D\r\n") == "wsard\n");
  CHECK(to_keys("\rw\r") == "\nw\n");
  CHECK(to_keys("\033[3~\033OQ\033[1;5C\033[15~\033[").empty());
}

}  // namespace
}  // namespace ajeeb::teach
