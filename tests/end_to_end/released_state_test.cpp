// What users stored with each release opens whole. released/README.md describes the files.

#include <boost/json/parse.hpp>
#include <filesystem>

#include "tests/end_to_end/firmware_fixture.hpp"
#include "tests/end_to_end/minecraft_server.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

namespace fs = std::filesystem;

const std::string released_files = AJEEB_SOURCE_DIR "/tests/end_to_end/released/";

void restore(const BridgeFixture& fixture, const std::string& folder) {
  fs::copy(released_files + folder, fixture.files / "state", fs::copy_options::recursive);
}

std::map<std::string, std::string> games_in(const fs::path& state) {
  std::map<std::string, std::string> games;
  if (fs::exists(state / "games")) {
    for (const auto& file : fs::directory_iterator(state / "games"))
      games[file.path().filename()] = contents_of(file.path());
  }
  return games;
}

TEST_CASE("A released state folder gives the status that its own release gave") {
  const std::string folder = GENERATE("546c509/sim", "546c509/real", "36e630e/sim", "36e630e/real",
                                      "ae36ae4/sim", "ae36ae4/real", "ae36ae4/checkers",
                                      "ae36ae4/hidden", "5a02988/sim", "5a02988/timed");
  INFO(folder);
  const BridgeFixture fixture;
  restore(fixture, folder);
  const auto now = boost::json::parse(run(fixture.bridge({"status", "--json"})).output);
  const auto then = boost::json::parse(contents_of(released_files + folder + ".status.json"));
  for (const auto& [field, value] : then.as_object()) CHECK(now.at(field) == value);
}

TEST_CASE("A released game goes on in its own file and leaves the other games alone") {
  const std::string folder = GENERATE("546c509/sim", "36e630e/sim", "ae36ae4/sim", "5a02988/sim");
  INFO(folder);
  const BridgeFixture fixture;
  restore(fixture, folder);
  CHECK(run(fixture.bridge({"play", "--side", "both"}), "Qa5\n").status == 0);
  CHECK(fixture.status("board") == "rnb1kbnr/ppp1pppp/8/q7/8/2N5/PPPP1PPP/R1BQKBNR");

  const auto before = games_in(released_files + folder);
  const auto after = games_in(fixture.files / "state");
  REQUIRE(after.size() == std::max<std::size_t>(before.size(), 1));
  CHECK_THAT(after.rbegin()->second, has("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 *"));
  if (!before.empty()) CHECK(*after.begin() == *before.begin());
}

TEST_CASE("A released game of hidden-value chess keeps its deal") {
  const BridgeFixture fixture;
  restore(fixture, "ae36ae4/hidden");
  CHECK(run(fixture.bridge({"play"}), "a6\n").status == 0);
  const auto then = boost::json::parse(contents_of(released_files + "ae36ae4/hidden/state.json"));
  const auto now = boost::json::parse(contents_of(fixture.files / "state/state.json"));
  CHECK(now.at("tags") == then.at("tags"));
  CHECK(now.at("moves") == boost::json::array{"e2e4", "d7d5", "e4d5", "a7a6"});
}

TEST_CASE("A released game with clocks keeps its times and its opponent") {
  const BridgeFixture fixture;
  restore(fixture, "5a02988/timed");
  CHECK_THAT(run(fixture.bridge({"play"}), "d6\n").output, has("White 10:05"));
  const auto then = boost::json::parse(contents_of(released_files + "5a02988/timed/state.json"));
  const auto now = boost::json::parse(contents_of(fixture.files / "state/state.json"));
  for (const char* const member : {"lineup", "roster", "pgn", "draws_are_claimed"})
    CHECK(now.at(member) == then.at(member));
}

TEST_CASE("A released resignation stays in its file when the next game begins") {
  const BridgeFixture fixture;
  restore(fixture, "ae36ae4/checkers");
  CHECK(run(fixture.bridge({"play"}), "11-15\n").status == 0);
  const auto after = games_in(fixture.files / "state");
  REQUIRE(after.size() == 2);
  const std::string resigned = games_in(released_files + "ae36ae4/checkers").begin()->first;
  CHECK_THAT(after.at(resigned), has("1. 11-15 22-18 2. 15x22 1-0"));
}

TEST_CASE("The firmware makes the moves that a released state folder had left") {
  const std::string folder = GENERATE("546c509/real", "36e630e/real", "ae36ae4/real");
  INFO(folder);
  FirmwareFixture arm(even_table());  // A calibration of version 1.
  restore(arm.fixture, folder);
  const auto daemon = arm.fixture.serve(arm.options);
  CHECK(eventually([&] { return run(arm.fixture.bridge({"arm", "resume"})).status == 0; }));
  arm.check_ends_with("rnbqkb1r/pppppppp/5n2/8/3P4/8/PPP1PPPP/RNBQKBNR");
}

TEST_CASE("A released calibration is written again as version 4 without a change to its values") {
  const TempFolder files;
  const std::string calibration = released_files + "ae36ae4/calibration.json";
  CHECK(run({AJEEB_BRIDGE, "calibrate", "fit", calibration, "--out", files / "new"}).status == 0);
  // Version 2 implied the mechanism, the controller and the pins.
  boost::json::object expected = boost::json::parse(contents_of(calibration)).as_object();
  expected["version"] = 4;
  expected["mechanism"] = "polar";
  expected["controller"] = "firmware";
  for (const auto& [servo, pin] : {std::pair("base", 9), {"reach", 10}, {"height", 5}, {"claw", 6}})
    expected["servos"].at(servo).as_object()["pin"] = pin;
  CHECK(boost::json::parse(contents_of(files / "new")).as_object() == expected);
}

TEST_CASE("A released configuration and minecraft.json put the board where it stood") {
  const BridgeFixture fixture;
  const int port = free_port();
  const std::string address = "127.0.0.1:" + std::to_string(port);
  MinecraftServer server(MinecraftServer::Flavour::pi, port);
  restore(fixture, "ae36ae4/sim");
  fixture.files.write("state/minecraft.json",
                      R"({"version":1,"origins":{")" + address + R"(":"-5,20,7"}})");
  fs::copy(released_files + "ae36ae4/calibration.json", fixture.files / "my #1.json");
  const std::string config = fixture.files.write(
      "ajeeb.conf",
      "version = 1          # may be left out\n; mine\ncalibration = \"my #1.json\"\n"
      "arm-speed = 50\nside = both\nminecraft = " +
          address + "\n");

  const auto daemon = fixture.serve({"--config", config});
  const auto block_at = [&](BlockPosition spot) {
    return server.with([&](MinecraftServer::State& world) {
      return world.blocks.contains(spot) ? world.blocks.at(spot) : "0,0";
    });
  };
  CHECK(eventually([&] {
    return placement_in({-5, 20, 7}, block_at) == "rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR";
  }));
}

}  // namespace
}  // namespace ajeeb::test
