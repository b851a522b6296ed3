#include "bridge/platform/standard_streams.hpp"

#include <unistd.h>

#include <array>

#include "tests/support/catch.hpp"

namespace ajeeb::platform {
namespace {

TEST_CASE("Lines pass in order from a background writer to a background reader") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  EventLoop loop;
  std::vector<std::string> sent;
  std::vector<std::string> received;
  bool ended = false;
  const BackgroundReader reader(loop, ends[0],
                                {[&](const std::string& line) { received.push_back(line); },
                                 [&](const std::string&) { ended = true; }});
  {
    BackgroundWriter writer(ends[1]);
    for (int number = 0; number < 2000; ++number)
      writer.write(sent.emplace_back(std::to_string(number)) + "\r\n");
    writer.write(sent.emplace_back("no line feed"));
    loop.run_until([&] { return received.size() + 1 == sent.size(); });
  }
  close(ends[1]);
  loop.run_until([&] { return ended; });
  CHECK(received == sent);
}

TEST_CASE("A writer that nobody reads never blocks") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const EventLoop loop;
  BackgroundWriter writer(ends[1]);
  for (int count = 0; count < 100; ++count) writer.write(std::string(10'000, 'x'));
  CHECK_FALSE(writer.abandoned());
  close(ends[0]);
  CHECK(writer.abandoned());
}

}  // namespace
}  // namespace ajeeb::platform
