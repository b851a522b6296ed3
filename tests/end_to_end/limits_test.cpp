#include "tests/end_to_end/web_client.hpp"
#include "tests/end_to_end/workload.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

std::string knight_shuffle(int plies) {
  std::string moves;
  for (; plies > 0; plies -= 4) moves += " g1f3 g8f6 f3g1 f6g8";
  return moves;
}

TEST_CASE("A line over a megabyte is refused and leaves no position in force") {
  const BridgeFixture fixture;
  for (const Words& command : {engine, fixture.bridge()}) {
    Program program(command);
    program.send("position startpos moves e2e4" + std::string(1 << 20, ' ') + "e7e5;go depth 1");
    CHECK_THAT(program.read_through("bestmove"), has("longer than 1 MB") && has("bestmove 0000"));
    program.send("position startpos;go" + std::string(1 << 20, ' ') + "depth 1");
    CHECK_THAT(program.read_through("bestmove"), has("longer than 1 MB") && has("bestmove 0000"));
    program.send("go depth 1 searchmoves a2a3");
    CHECK_THAT(program.await("bestmove"), has("a2a3"));
  }
}

TEST_CASE("The longest game reaches a page and a longer one is refused") {
  const BridgeFixture fixture;
  const auto daemon = fixture.serve({"--port", "none"});
  Program gui(fixture.bridge());
  gui.send("position startpos moves" + knight_shuffle(25'004));
  gui.read_until("longer than 25000 plies");
  CHECK(gui.finish().status == 0);

  const std::string file = fixture.files.write("long.pgn", knight_shuffle(25'000));
  CHECK(run(fixture.bridge({"play", "--side", "both"}), "load " + file + '\n').status == 0);
  CHECK(WebClient(page_port(*daemon)).open_page().at("view").at("entries").as_array().size() ==
        25'000);
}

TEST_CASE("A fault in a configuration file is given with its line") {
  const BridgeFixture fixture;
  const auto errors_of = [&](const std::string& contents) {
    return run(fixture.bridge({"status", "--config", fixture.files.write("a.conf", contents)}))
        .errors;
  };
  CHECK(errors_of("\xEF\xBB\xBF# a\rport\t=\xC2\xA0none\r\n").empty());
  CHECK_THAT(errors_of("# a\r\n\r\nport none\r\n"), has("line 3") && has("name = value"));
  CHECK_THAT(errors_of("\nprot = none"), has("line 2") && has("prot"));
  CHECK_THAT(errors_of("\narm-speed = 0"), has("line 2") && has("1 to 100"));
  CHECK_THAT(errors_of("port = sim\nport = none"), has("line 2") && has("twice"));
  CHECK_THAT(errors_of("state-dir = \"/srv/table #2"), has("line 1") && has("never closed"));
  CHECK_THAT(errors_of("state-dir = “a”"), has("line 1") && has("typeset quote"));
  CHECK_THAT(errors_of("state-dir = a ; mine"), has("line 1") && has("'; mine' is a comment"));
  CHECK_THAT(errors_of("state-dir = C#/a"), has("line 1") && has("in quotes"));
  CHECK(errors_of("[arm]\n; a\nport\u202F= none # no arm\n\x1A").empty());
}

TEST_CASE("A value in quotes may hold what would begin a comment") {
  const TempFolder folder;
  run({AJEEB_BRIDGE, "arm", "park", "--config",
       folder.write("a.conf", "state-dir = \"table #2 ; a\" # mine")});
  CHECK(std::filesystem::exists(folder / "table #2 ; a/bridge.log"));
}

TEST_CASE("A path in a configuration file may begin at the home folder") {
  const TempFolder home;
  run({"/usr/bin/env", "HOME=" + home / "", AJEEB_BRIDGE, "arm", "park", "--config",
       home.write("etc/a.conf", "state-dir = ~/table")});
  CHECK(std::filesystem::exists(home / "table/bridge.log"));
}

TEST_CASE("A calibration with a huge key is refused") {
  const BridgeFixture fixture;
  const std::string file =
      fixture.files.write("arm.json", "{\n\"" + std::string(201, 'a') + "\": [0]}");
  CHECK_THAT(run(fixture.bridge({"calibrate", "check", file})).errors,
             has("line 2") && has("key too large"));
}

TEST_CASE("A daemon gains no open files or children from games") {
  Workload workload;
  workload.play(Workload::round);
  const ResourceUsage before = workload.resource_usage();
  workload.play(Workload::round);
  const ResourceUsage after = workload.resource_usage();
  CHECK(after.open_files == before.open_files);
  CHECK(after.children == before.children);
  CHECK(workload.games_kept() >= 2L * Workload::round);
}

}  // namespace
}  // namespace ajeeb::test
