#include "bridge/lichess/api.hpp"

#include "tests/bridge/lichess/fake_server.hpp"
#include "tests/support/manual_clock.hpp"

namespace ajeeb::lichess {
namespace {

struct ApiFixture {
  test::ManualClock clock;
  FakeServer server;
  Api api{clock, server.http(), {FakeServer::url, "lip_secret"}, [](const std::string&) {}};
};

TEST_CASE_METHOD(ApiFixture, "Lichess gets one request at a time beside the streams") {
  api.post("/first");
  api.post("/second");
  const Api::Call stream = api.stream("/stream", std::nullopt, {});
  CHECK(server.is_open("/stream"));
  CHECK_FALSE(server.is_open("/second"));
  server.reply("/first");
  CHECK(server.is_open("/second"));
}

TEST_CASE_METHOD(ApiFixture, "Nothing is sent to Lichess for a while after a 429") {
  const auto [retry_after, pause] = GENERATE(std::pair(0, 60), std::pair(7, 7));
  api.post("/first");
  api.post("/second");
  server.begin("/first", 429, retry_after);
  server.end("/first");
  clock.pass(std::chrono::seconds(pause - 1));
  CHECK_FALSE(server.is_open("/second"));
  clock.pass(std::chrono::seconds(1));
  CHECK(server.is_open("/second"));
}

TEST_CASE_METHOD(ApiFixture, "A Lichess stream lasts only while it sends lines") {
  std::optional<Outcome> outcome;
  const Api::Call stream =
      api.stream("/stream", std::nullopt, {.on_end = [&](const Outcome& end) { outcome = end; }});
  server.begin("/stream");
  for (int keep_alive = 0; keep_alive < 10; ++keep_alive) {
    clock.pass(std::chrono::seconds(7));
    server.send("/stream", "");
  }
  CHECK_FALSE(outcome);
  clock.pass(std::chrono::seconds(20));
  CHECK(outcome.value().status == 0);
  CHECK_FALSE(server.is_open("/stream"));
}

TEST_CASE_METHOD(ApiFixture, "An error from Lichess never repeats the token") {
  Outcome outcome;
  api.post("/move", [&](const Outcome& end) { outcome = end; });
  server.reply("/move", 400, R"({"error":"No such token lip_secret."})");
  CHECK(outcome.is_refusal());
  CHECK(outcome.cause == "No such token *");
}

}  // namespace
}  // namespace ajeeb::lichess
