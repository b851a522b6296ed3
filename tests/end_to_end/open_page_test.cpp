// The real firmware image under simavr, while an open page keeps the engine running as a child.

#include <csignal>

#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/end_to_end/web_client.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

/// A daemon that has opened the arm's port, and has then started its engine for a page.
struct ArmWithPage : FirmwareFixture {
  /// `prelude` is run by the script that starts the engine.
  explicit ArmWithPage(const std::string& prelude = "") : FirmwareFixture(even_table()) {
    const std::string script = fixture.files.write_script(
        "engine", prelude + "\necho started >&2\nexec " + std::string(AJEEB_ENGINE));
    options = options + Words{"--engine", script, "--movetime", "20"};
    start();
  }

  void start() {
    daemon = fixture.serve(options);
    REQUIRE(fixture.comes_to("arm", "idle"));
    page.emplace(page_port(*daemon)).open_page();
    REQUIRE(eventually([&] { return daemon->errors().find("started\n") != std::string::npos; }));
  }

  void set_silent(bool silent) {
    const auto paused = uno.pause();
    uno.noise = [silent](char byte) { return std::string(silent ? 0 : 1, byte); };
  }

  [[nodiscard]] bool says(const std::string& words) const {
    return fixture.status("message").find(words) != std::string::npos;
  }

  /// Waits for the engine's reply to White's first move, and for the arm to have made both.
  void check_first_turn_is_played() {
    REQUIRE(eventually([&] { return fixture.status("fen").ends_with(" 2"); }));
    const std::string fen = fixture.status("fen");
    check_ends_with(fen.substr(0, fen.find(' ')));
  }

  std::unique_ptr<Program> daemon;
  std::optional<WebClient> page;
};

TEST_CASE("With a page open the game goes on after the Arduino has been silent", "[slow]") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  ArmWithPage arm;
  arm.page->ask(R"({"do":"play","move":"e4"})");
  REQUIRE(eventually([&] { return arm.seen().holds_a_piece(); }));
  arm.set_silent(true);
  // Either is said only once the bridge has closed the port, and tried to open it again.
  REQUIRE(eventually([&] { return arm.says("nothing answers") || arm.says("cannot open"); }));
  REQUIRE_THAT(arm.fixture.status("message"), has("nothing answers"));
  arm.set_silent(false);
  arm.check_first_turn_is_played();
}

TEST_CASE("A killed daemon starts again while a process of its engine lives on") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  // The subshell ends when the test's folder is removed.
  ArmWithPage arm(R"((while [ -e "$0" ]; do sleep 0.2; done) >/dev/null &)");
  arm.daemon->signal(SIGKILL);
  arm.daemon->finish();
  arm.start();
  arm.page->ask(R"({"do":"play","move":"e4"})");
  arm.check_first_turn_is_played();
}

TEST_CASE("A robot is taught on its real port while the engine runs") {
  if (existing(AJEEB_FIRMWARE).empty()) return;
  ArmWithPage arm;
  const double base_at_rest = arm.seen().widths()[0];
  REQUIRE(
      arm.page->ask(R"({"do":"begin-lesson","robot":"reference","port":")" + arm.uno.port() + "\"}")
          .empty());
  arm.page->ask(R"({"do":"resume"})");
  const auto has_turned = [&] {
    arm.page->ask(R"({"do":"teach","kind":"jog","index":0,"by":2})");
    arm.uno.let_run(0.5);
    return std::abs(arm.seen().widths()[0] - base_at_rest) > 20;
  };
  CHECK(eventually([&] { return arm.says("cannot open") || has_turned(); }));
  CHECK_THAT(arm.fixture.status("message"), !has("cannot open"));
}

}  // namespace
}  // namespace ajeeb::test
