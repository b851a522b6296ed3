#include <regex>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/web_client.hpp"
#include "tests/support/catch.hpp"

namespace ajeeb::test {
namespace {

struct InstalledPrefix {
  InstalledPrefix() {
    REQUIRE(run({AJEEB_CMAKE, "--install", AJEEB_BUILD_DIR, "--prefix", prefix}).status == 0);
  }

  TempFolder files;
  std::string prefix = files / "a prefix";
};

TEST_CASE_METHOD(InstalledPrefix, "An installed bridge finds its engine and page from any folder") {
  std::filesystem::create_symlink(prefix + "/bin/ajeeb-bridge", files / "link");
  const Words bridge = {
      "/usr/bin/env", "--chdir=/", "PATH=", files / "link", "--state-dir", files / "state"};
  CHECK_THAT(run(bridge, "position startpos\ngo depth 1 searchmoves a2a3\n").output,
             has("bestmove a2a3"));

  const Program daemon(bridge + Words{"serve", "--http", "127.0.0.1:0"});
  REQUIRE(eventually([&] { return daemon.errors().find("Serving") != std::string::npos; }));
  CHECK_THAT(WebClient(page_port(daemon)).exchange("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
             has("<title>Ajeeb"));
  CHECK_THAT(contents_of(prefix + "/share/systemd/user/ajeeb-bridge.service"),
             has("ajeeb-bridge serve"));
  if (!existing(AJEEB_FIRMWARE).empty())
    CHECK(contents_of(prefix + "/share/ajeeb/firmware/ajeeb_arm.hex").starts_with(':'));
}

// 'ajeeb-bridge calibrate fit default --out calibration/default.json' writes it afresh.
TEST_CASE_METHOD(InstalledPrefix, "The installed profile is the one that is built in") {
  const auto rounded = [](const std::string& file) {
    return std::regex_replace(contents_of(file), std::regex(R"((\.\d{6})\d+)"), "$1");
  };
  run({AJEEB_BRIDGE, "calibrate", "fit", "default", "--out", files / "built-in.json"});
  CHECK_THAT(rounded(prefix + "/share/ajeeb/default.json"), has("\"h8\""));
  CHECK(rounded(prefix + "/share/ajeeb/default.json") == rounded(files / "built-in.json"));
}

TEST_CASE_METHOD(InstalledPrefix, "The man pages have every option that the help has") {
  std::string bridge_help;
  for (const char* const command : {"serve", "play", "status", "replay", "arm", "calibrate"})
    bridge_help += run({AJEEB_BRIDGE, command, "--help"}).output;
  const std::regex option("--[a-z][-a-z0-9]*");
  for (const auto& [name, help] : {std::pair("ajeeb", run(engine + Words{"--help"}).output),
                                   std::pair("ajeeb-bridge", bridge_help)}) {
    std::string page = contents_of(prefix + "/share/man/man1/" + name + ".1");
    std::erase(page, '\\');
    for (std::sregex_iterator found(help.begin(), help.end(), option);
         found != std::sregex_iterator(); ++found)
      CHECK_THAT(page, has(found->str()));
  }
}

}  // namespace
}  // namespace ajeeb::test
