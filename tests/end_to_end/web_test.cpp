#include <unistd.h>

#include <csignal>
#include <iostream>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/web_client.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

using Json = boost::json::value;

const std::string upgrade =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n";

auto has_moves(std::size_t count) {
  return [count](const Json& scene) {
    return scene.at("entries_left_out").to_number<std::size_t>() +
               scene.at("view").at("entries").as_array().size() ==
           count;
  };
}

struct PageServer {
  explicit PageServer(const Words& options = {})
      : daemon(fixture.serve(options)), port(page_port(*daemon)) {}

  [[nodiscard]] std::string get(const std::string& target, const std::string& headers = "",
                                const std::string& host = "localhost") const {
    return WebClient(port).exchange("GET " + target + " HTTP/1.1\r\nHost: " + host + "\r\n" +
                                    headers + "\r\n");
  }
  [[nodiscard]] WebClient page() const {
    WebClient client(port);
    client.open_page();
    return client;
  }

  BridgeFixture fixture;
  std::unique_ptr<Program> daemon;
  std::uint16_t port;
};

TEST_CASE_METHOD(PageServer, "The daemon serves the page's own files and no others") {
  CHECK_THAT(get("/"), has("200 OK") && has("<title>Ajeeb") && has("default-src 'self'"));
  CHECK_THAT(get("/main.js"), has("text/javascript"));
  for (const char* const target : {"/state.json", "/../state/state.json", "//main.js", "/%2e%2e/"})
    CHECK_THAT(get(target), has(" 404 "));
  CHECK_THAT(WebClient(port).exchange("DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
             has(" 405 "));
  CHECK_THAT(WebClient(port).exchange("hello\r\n\r\n"), has(" 400 "));
}

TEST_CASE_METHOD(PageServer, "The policy names the WebSockets for browsers that need it") {
  CHECK_THAT(get("/", "", "localhost:8642"), has("connect-src 'self' ws://localhost:8642\r\n"));
  CHECK_THAT(get("/", "", "evil.example"), !has("evil.example"));
}

TEST_CASE_METHOD(PageServer,
                 "The stop's socket is guarded as the table's is and does nothing else") {
  CHECK_THAT(get("/stop", upgrade + "Origin: http://evil.example\r\n"), has(" 403 "));
  WebClient stop(port);
  const std::int64_t first = stop.open_stop();
  CHECK(stop.await("beat").as_int64() > first);
  CHECK_THAT(stop.ask(R"({"do":"resume"})"), has("only a stop"));
}

TEST_CASE_METHOD(PageServer, "A foreign Host or Origin is refused") {
  CHECK_THAT(get("/", "", "evil.example"), has(" 403 ") && has("Host"));
  CHECK_THAT(get("/table", upgrade, "evil.example"), has(" 403 "));
  CHECK_THAT(get("/table", upgrade + "Origin: http://evil.example\r\n"),
             has(" 403 ") && has("Origin"));
}

TEST_CASE("Serving beyond loopback needs a token and then asks for it") {
  const BridgeFixture fixture;
  const Outcome open = run(fixture.bridge({"serve", "--http", "192.0.2.1:8642"}));
  CHECK(open.status == 2);
  CHECK_THAT(open.errors, has("needs --token"));

  const std::string token = "0123456789abcdef";
  const PageServer server({"--token", token});
  CHECK_THAT(server.get("/"), has(" 401 "));
  CHECK_THAT(server.get("/table", upgrade), has(" 401 "));
  CHECK_THAT(server.get("/?token=" + token), has(" 303 ") && has("HttpOnly"));
  CHECK(WebClient(server.port).open_page("/table?token=" + token).at("view").at("kind") == "chess");
  CHECK_THAT(server.daemon->errors() + contents_of(server.fixture.files / "state/bridge.log"),
             !has(token));
}

TEST_CASE("Another user of the machine reaches the page only with its token") {
  if (geteuid() != 0) {
    std::cout << "Skipped for want of root, which can run a client as another user" << std::endl;
    return;
  }
  const std::string setpriv = outside_program("setpriv");
  if (setpriv.empty()) return;
  const auto status_for_nobody = [&](const PageServer& server, const std::string& target,
                                     const std::string& headers) {
    return run({setpriv, "--reuid=nobody", "/bin/bash", "-c",
                R"(exec 3<>"/dev/tcp/127.0.0.1/$0" && printf %s "$1" >&3 && head -n 1 <&3)",
                std::to_string(server.port),
                "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n"})
        .output;
  };
  const PageServer by_default;
  CHECK_THAT(status_for_nobody(by_default, "/", ""), has(" 403 "));
  CHECK_THAT(status_for_nobody(by_default, "/table", upgrade), has(" 403 "));
  CHECK_THAT(status_for_nobody(by_default, "/stop", upgrade), has(" 403 "));
  CHECK_THAT(by_default.get("/"), has(" 200 "));

  const std::string token = "0123456789abcdef";
  const PageServer shared({"--token", token});
  CHECK_THAT(status_for_nobody(shared, "/table", upgrade), has(" 401 "));
  CHECK_THAT(status_for_nobody(shared, "/table?token=" + token, upgrade), has(" 101 "));
}

TEST_CASE_METHOD(PageServer, "A port that is taken is named") {
  const Outcome second =
      run(BridgeFixture().bridge({"serve", "--http", "127.0.0.1:" + std::to_string(port)}));
  CHECK(second.status == 1);
  CHECK_THAT(second.errors, has("cannot listen on port " + std::to_string(port)));
}

TEST_CASE_METHOD(PageServer, "Sizes are limited") {
  CHECK_THAT(get("/", "X-Filler: " + std::string(9000, 'x') + "\r\n"), has(" 431 ") && has("8192"));
  CHECK_THAT(get("/", "Content-Length: 5\r\n"), has(" 413 "));
  WebClient wordy = page();
  CHECK_THROWS(wordy.ask(R"({"do":"play","move":")" + std::string(5000, 'x') + "\"}"));
  CHECK(wordy.close_code() == 1009);  // "Message too big", in RFC 6455.
}

TEST_CASE_METHOD(PageServer, "Connections and pages are limited") {
  std::vector<WebClient> clients;
  while (clients.size() < 100) clients.push_back(page());
  CHECK_THAT(get("/table", upgrade), has(" 503 ") && has("100 pages"));
  clients.clear();

  REQUIRE(eventually([&] { return get("/table").find(" 426 ") != std::string::npos; }));
  while (clients.size() < 256) clients.emplace_back(port);
  CHECK_THAT(get("/"), has(" 503 ") && has("256 connections"));
  clients.clear();
  CHECK(eventually([&] { return get("/").find("200 OK") != std::string::npos; }));
}

TEST_CASE_METHOD(PageServer, "Rates are limited but a stop always passes") {
  WebClient eager = page();
  std::string answer;
  for (int sent = 0; sent < 5000 && answer.find("too many") == std::string::npos; ++sent)
    answer = eager.ask(R"({"do":"undo"})");
  CHECK_THAT(answer, has("too many requests"));
  eager.ask(R"({"do":"stop"})");
  CHECK(fixture.status("arm") == "halted");

  for (int sent = 0; sent < 50'000 && answer.find(" 429 ") == std::string::npos; ++sent)
    answer = get("/none");
  CHECK_THAT(answer, has(" 429 ") && has("Wait a moment"));
}

TEST_CASE("A page that reads nothing holds up nobody") {
  const PageServer server({"--port", "none"});
  // One scene of so long a game is more than the kernel will buffer.
  std::string position = "position startpos moves";
  for (int round = 0; round < 6000; ++round) position += " g1f3 g8f6 f3g1 f6g8";
  WebClient slow = server.page();
  WebClient quick = server.page();
  run(server.fixture.bridge(), position + '\n');
  quick.await("scene", has_moves(24'000));
  for (int round = 0; round < 50; ++round) {
    const bool by_hand = round % 2 == 0;
    quick.send(std::string(R"({"do":"hands","by_hand":)") + (by_hand ? "true}" : "false}"));
    quick.await("scene", [&](const Json& scene) { return scene.at("by_hand") == by_hand; });
  }
  quick.ask(R"({"do":"new"})");
  slow.await("scene", has_moves(24'000));
  slow.await("scene", has_moves(0));
  CHECK(slow.received.size() < quick.received.size());
}

TEST_CASE_METHOD(PageServer,
                 "A move at the console or on a page shows on the other and on the arm") {
  WebClient web = page();
  Program console(fixture.bridge({"play", "--side", "both"}));
  console.send("e4");
  web.await("scene", has_moves(1));
  CHECK(web.ask(R"({"do":"play","move":"c5"})").empty());
  CHECK(console.await("1...") == "1... c5");
  CHECK(fixture.comes_to("board", "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR"));
}

TEST_CASE("A page is sent its player's own values only once the game ends") {
  const PageServer server({"--movetime", "20"});
  WebClient web = server.page();
  const auto own_labels = [](const Json& scene) {
    std::string labels;
    for (const Json& man : scene.at("view").at("men").as_array()) {
      if (man.at("name").as_string().starts_with("white")) labels += man.at("label").as_string();
    }
    return labels;
  };
  web.ask(R"({"do":"new","kind":"hidden"})");
  web.ask(R"({"do":"play","move":"a3"})");
  CHECK(own_labels(web.await("scene", has_moves(2))).empty());
  web.ask(R"({"do":"advise"})");
  web.await("scene", [](const Json& scene) { return !scene.at("advice").as_array().empty(); });
  CHECK_THAT(web.ask(R"({"do":"pgn"})"), has("e8=10"));
  CHECK_THAT(web.received, !has("e1=") && !has("a2=") && !has("a3="));

  web.send(R"({"do":"resign"})");
  CHECK(own_labels(web.await("scene", [](const Json& scene) {
          return scene.at("view").at("score") == "0-1";
        })).size() == 17);
}

TEST_CASE("A table remembers the last choice of game") {
  const BridgeFixture fixture;
  {
    const auto daemon = fixture.serve();
    WebClient web(page_port(*daemon));
    const Json fresh = web.open_page().at("settings");
    CHECK((fresh.at("kind") == "chess" && fresh.at("people") == "white" && fresh.at("elo") == 400));
    CHECK(web.ask(R"({"do":"new","kind":"hidden","people":"black","elo":1200})").empty());
    daemon->signal(SIGTERM);
    daemon->finish();
  }
  CHECK_THAT(run(fixture.bridge({"play", "--movetime", "10"})).output,
             has("Hidden-value chess: you play black") && has("level 1200"));
}

}  // namespace
}  // namespace ajeeb::test
