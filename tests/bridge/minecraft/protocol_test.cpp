#include "bridge/minecraft/protocol.hpp"

#include <regex>

#include "bridge/minecraft/connection.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::minecraft {
namespace {

using Lines = std::vector<std::string>;

TEST_CASE("Chat cannot break out of its line") {
  CHECK(chat_requests("a)\nworld.setBlock(0,0,0,46)\r\xC3\xA9") ==
        Lines{"chat.post(a] world.setBlock[0,0,0,46] ?)"});
  const std::regex one_request(R"(chat\.post\([ -'*-~]+\))");
  test::Rng rng(8);
  for (int round = 0; round < 200; ++round) {
    std::string text(rng.below(300), ' ');
    for (char& byte : text) byte = static_cast<char>(rng.below(256));
    for (const std::string& request : chat_requests(text))
      REQUIRE(std::regex_match(request, one_request));
  }
}

TEST_CASE("Hits are read and nonsense among them is passed over") {
  CHECK(parse_hits("").empty());
  CHECK(parse_hits("1,-2,3,7,99999999999|x|1,2,3|9999999999,0,0,1,1|4,5,6,1,1") ==
        std::vector<Point>{{1, -2, 3}, {4, 5, 6}});
}

TEST_CASE("A Fail shifts no reply and a silent server is given up") {
  struct NullChannel final : platform::Channel {
    void write(std::string_view /*bytes*/) override {}
  };
  test::ManualClock clock;
  platform::Receiver server;
  std::string ending;
  Connection connection(
      clock,
      [&](platform::Receiver receiver) {
        server = std::move(receiver);
        return std::make_unique<NullChannel>();
      },
      [&](const std::string& cause) { ending = cause; });
  std::vector<Lines> answers;
  for (int round = 0; round < 3; ++round)
    connection.ask({"chat.post(hello)", "player.getTile()"},
                   [&](const Lines& replies) { answers.push_back(replies); });
  for (const char* const line : {"Fail", "fail", "0,0", "Fail", "1,2,3", "Fail", "35,15"})
    server.on_line(line);
  CHECK(answers == std::vector<Lines>{{}, {"1,2,3"}});

  clock.pass(std::chrono::seconds(19));
  CHECK(ending.empty());
  clock.pass(std::chrono::seconds(2));
  CHECK(ending == "it does not answer");
}

}  // namespace
}  // namespace ajeeb::minecraft
