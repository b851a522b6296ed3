#include "bridge/web/page_message.hpp"

#include "tests/support/catch.hpp"

namespace ajeeb::web {
namespace {

using test::has;

TEST_CASE("A page's message becomes a request") {
  const PageMessage message = read_page_message(R"({"id":7,"do":"sync","board":"8/8"})");
  CHECK(message.id == 7);
  CHECK(message.fault.empty());
  CHECK(message.request.verb == host::Verb::sync);
}

TEST_CASE("A page can name no file or port or program") {
  for (const std::string action : {"save", "load", "replay", "calibrate", "show", "sit", "test"})
    CHECK_THAT(read_page_message(R"({"do":")" + action + "\"}").fault, has("cannot do '" + action));
  for (const std::string member : {"file", "port", "engine", "calibration", "options", "deal_seed"})
    CHECK_THAT(read_page_message(R"({"do":"new",")" + member + R"(":"x"})").fault,
               has("takes no '" + member));
}

TEST_CASE("A malformed message from a page is refused with the cause") {
  CHECK_THAT(read_page_message("stop").fault, has("a JSON object"));
  CHECK_THAT(read_page_message(std::string(2000, '[')).fault, has("a JSON object"));
  CHECK_THAT(read_page_message(R"({"do":"new","elo":1e99})").fault, has("'elo' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"play","move":4})").fault, has("'move' cannot be"));
}

TEST_CASE("What a page is sent is JSON in UTF-8 whatever it quotes") {
  CHECK(notice_message("\"}\n\xE9") == "{\"notice\":\"\\\"}\\n\xC3\xA9\"}");
}

}  // namespace
}  // namespace ajeeb::web
