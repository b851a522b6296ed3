#include "bridge/web/page_message.hpp"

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

TEST_CASE("An upload's name is only a label and its game comes from the message") {
  const test::TempFolder folder;
  const std::string request =
      R"({"do":"load","index":2,"name":")" + folder.write("a.pgn", "1. c4 * 1. c3 *") + "\"}";
  PageMessage empty = read_page_message(request);
  empty.read_upload();
  CHECK_THAT(empty.fault, has("it holds 0"));

  PageMessage full = read_page_message(request + '\0' + "1. e4 * 1. d4 d5 *");
  full.read_upload();
  CHECK(std::get<session::LoadGame>(std::get<session::Request>(full.request)).game.moves ==
        std::vector<std::string>{"d2d4", "d7d5"});
  CHECK_THAT(read_page_message(std::string(R"({"do":"stop"})") + '\0').fault, has("takes no file"));
}

TEST_CASE("A malformed message from a page is refused with the cause") {
  CHECK_THAT(read_page_message("stop").fault, has("a JSON object"));
  CHECK_THAT(read_page_message(std::string(2000, '[')).fault, has("a JSON object"));
  CHECK_THAT(read_page_message(R"({"do":"new","elo":1e99})").fault, has("'elo' cannot be"));
  CHECK_THAT(read_page_message(R"({"do":"play","move":4})").fault, has("'move' cannot be"));
}

TEST_CASE("What a page is sent is JSON in UTF-8 whatever it quotes") {
  CHECK(remark_message("\"}\n\xE9") == "{\"remark\":\"\\\"}\\n\xC3\xA9\"}");
}

}  // namespace
}  // namespace ajeeb::web
