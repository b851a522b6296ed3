#include "bridge/web/page_message.hpp"

#include <boost/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::web {
namespace {

using test::has;

TEST_CASE("A page's message becomes a request") {
  const PageMessage message = read_page_message(R"({"id":7,"do":"sync","board":"8/8"})");
  CHECK(message.id == 7);
  CHECK(message.fault.empty());
  CHECK(std::get<host::ArmCommand>(message.request).is<host::Sync>());
}

TEST_CASE("A page can name no file or port or program") {
  for (const std::string action : {"save", "replay", "calibrate", "show", "sit", "test"})
    CHECK_THAT(read_page_message(R"({"do":")" + action + "\"}").fault, has("cannot do '" + action));
  for (const std::string member : {"file", "port", "engine", "calibration", "options", "deal_seed"})
    CHECK_THAT(read_page_message(R"({"do":"new",")" + member + R"(":"x"})").fault,
               has("takes no '" + member));
}

TEST_CASE("A page's fields reach a nested struct and the other members keep their presets") {
  const PageMessage message =
      read_page_message(R"({"do":"new","opponent":"gnu","clock":"10+5","chess960":true})");
  const session::GameOptions options =
      std::get<session::NewGame>(std::get<session::Request>(message.request)).options;
  CHECK(options.engine == "gnu");
  CHECK(options.clock == session::TimeControl{600, 5});
  CHECK(options.chess960);
  CHECK(options.replace);
  CHECK(!options.elo);
}

TEST_CASE("A page cannot set a member of a request that its action does not list") {
  for (const std::string message :
       {R"({"do":"new","depth":9})", R"({"do":"new","replace":false})",
        R"({"do":"load","start":"x"})", R"({"do":"review","bytes":"x"})",
        R"({"do":"draw","wanted":true,"is_offer":true})", R"({"do":"lobby","url":"x"})"})
    CHECK_THAT(read_page_message(message).fault, has("takes no '"));
}

TEST_CASE("An arm command is dated by the page's heartbeat but never in the future") {
  const auto time_of = [](const std::string& time) {
    const PageMessage message = read_page_message(R"({"do":"resume","time":)" + time + '}');
    return std::get<host::ArmCommand>(message.request).time;
  };
  CHECK(time_of("5") == 5);
  const platform::Timestamp time = time_of("9000000000000000000");
  CHECK(time <= platform::timestamp());
}

TEST_CASE("An upload's name is only a label and its game comes from the message") {
  const test::TempFolder folder;
  const std::string request =
      R"({"do":"load","index":2,"name":")" + folder.write("a.pgn", "1. c4 * 1. c3 *") + "\"}";
  const auto load = [](const std::string& text) {
    return std::get<LoadUpload>(read_page_message(text).for_library.value()).parse();
  };
  CHECK_THROWS_WITH(load(request), has("it holds 0"));
  CHECK(load(request + '\0' + "1. e4 * 1. d4 d5 *").game.moves ==
        std::vector<std::string>{"d2d4", "d7d5"});
  CHECK_THAT(read_page_message(std::string(R"({"do":"stop"})") + '\0').fault, has("takes no file"));
}

TEST_CASE("A malformed message from a page is refused with the cause") {
  CHECK_THAT(read_page_message("stop").fault, has("a JSON object"));
  CHECK_THAT(read_page_message(std::string(2000, '[')).fault, has("a JSON object"));
  CHECK_THAT(read_page_message(R"({"do":"new","elo":1e99})").fault, has("'elo' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"play","move":4})").fault, has("'move' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"draw"})").fault, has("'wanted' is missing"));
  CHECK_THAT(read_page_message(R"({"do":"resign","side":"red"})").fault, has("'side' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"teach","kind":0})").fault, has("'kind' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"games","count":-1})").fault, has("'count' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"new","clock":{}})").fault, has("'clock' cannot be"));
  for (const std::string square : {"\"z9\"", "7", "null"})
    CHECK_THAT(read_page_message(R"({"do":"sim-knock","square":)" + square + '}').fault,
               has("'square' cannot be"));
}

TEST_CASE("What a page is sent is JSON in UTF-8 whatever it quotes") {
  CHECK(topic_message("remark", "\"}\n\xE9") == "{\"remark\":\"\\\"}\\n\xC3\xA9\"}");
}

}  // namespace
}  // namespace ajeeb::web
