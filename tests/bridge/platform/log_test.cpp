#include "bridge/platform/log.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::log {
namespace {

TEST_CASE("Every line is in the log file once the log is closed") {
  const test::TempFolder files;
  {
    const Session session(files / "bridge.log");
    // More lines than the queue holds.
    for (int number = 1; number <= 10'000; ++number) detail("line " + std::to_string(number));
  }
  const std::string written = test::contents_of(files / "bridge.log");
  CHECK(std::ranges::count(written, '\n') == 10'000);
  CHECK(written.ends_with("debug: line 10000\n"));
}

}  // namespace
}  // namespace ajeeb::log
