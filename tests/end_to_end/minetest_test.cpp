#include <csignal>
#include <span>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/minecraft_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

/// Sets up an empty world with a copy of the mod, and returns the command that serves it on
/// loopback.
Words prepare_minetest(const TempFolder& files, const std::string& program, const std::string& mod,
                       int port) {
  const std::string copy = "world/worldmods/pycraft/";
  files.write("world/world.mt", "gameid = minetest\nbackend = sqlite3\n");
  // Left alone, the mod listens on every interface.
  files.write(copy + "override.conf",
              "restrict_to_local_connections = true\nsupport_websockets = false\n");
  for (const auto& entry : std::filesystem::directory_iterator(mod)) {
    if (entry.is_regular_file())
      files.write(copy + entry.path().filename().string(), contents_of(entry.path()));
  }
  files.write(copy + "init.lua", replaced(contents_of(mod + "/init.lua"), ", 4711)",
                                          ", " + std::to_string(port) + ')'));
  // Its first lines ask for what only init.lua may have.
  const std::string socket = contents_of(mod + "/socket.lua");
  files.write(copy + "socket.lua", socket.substr(socket.find("---")));
  const std::string config =
      files.write("minetest.conf",
                  "secure.trusted_mods = pycraft\nbind_address = 127.0.0.1\nipv6_server = "
                  "false\nmg_name = singlenode\nserver_announce = false\n");
  return {"/usr/bin/env",
          "HOME=" + files / "",
          "LUA_PATH=" + files / (copy + "?.lua"),
          program,
          "--world",
          files / "world",
          "--config",
          config,
          "--port",
          std::to_string(free_port()),
          "--logfile",
          ""};
}

/// Asks a few at a time, since the server loses a line that is split.
std::string read_board(int port, const BlockPosition& origin) {
  std::vector<BlockPosition> spots;
  static_cast<void>(placement_in(origin, [&](BlockPosition spot) {
    spots.push_back(spot);
    return "?";
  }));
  // The mod also uses these wools for ores that it lacks, and reads them back as those.
  const std::map<std::string, std::string> aliases = {{"21,0", "35,11"}, {"73,0", "35,14"}};
  std::map<BlockPosition, std::string> blocks;
  for (std::size_t first = 0; first < spots.size(); first += 100) {
    const std::size_t count = std::min<std::size_t>(100, spots.size() - first);
    std::string requests;
    for (const BlockPosition& spot : std::span(spots).subspan(first, count))
      requests += "world.getBlockWithData(" + std::to_string(spot[0]) + ',' +
                  std::to_string(spot[1]) + ',' + std::to_string(spot[2]) + ")\n";
    const std::vector<std::string> replies = converse(port, requests, count);
    for (std::size_t i = 0; i < replies.size(); ++i)
      blocks[spots[first + i]] = aliases.contains(replies[i]) ? aliases.at(replies[i]) : replies[i];
  }
  return placement_in(origin, [&](BlockPosition spot) { return blocks[spot]; });
}

TEST_CASE("A real Minetest server holds the position at the start and after a capture") {
  const std::string program = outside_program("minetestserver");
  const std::string mod = existing("/usr/share/games/minetest/mods/pycraft");
  if (program.empty() || mod.empty()) return;
  const BridgeFixture fixture;
  const int port = free_port();
  const Program server(prepare_minetest(fixture.files, program, mod, port));
  const auto daemon = fixture.serve(
      {"--minecraft", "127.0.0.1:" + std::to_string(port), "--minecraft-origin", "-5,12,7"});

  const auto comes_to_show = [&](const std::string& wanted) {
    std::string found;
    eventually([&] { return (found = read_board(port, {-5, 12, 7})) == wanted; });
    INFO(server.errors() << daemon->errors());
    REQUIRE(found == wanted);
  };
  comes_to_show(start_placement);
  run(fixture.bridge({"play", "--side", "both"}), "e4\nd5\nexd5\n");
  comes_to_show("rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR");
  CHECK(converse(port,
                 "world.getBlockWithData(-5,12,7)\nworld.getBlockWithData(-2,12,7)\nworld.getBlock("
                 "-6,12,8)\n",
                 3) == Words{"35,15", "35,0", "41"});
}

TEST_CASE("What stands in a real Minetest world is left alone even before it is loaded") {
  const std::string program = outside_program("minetestserver");
  const std::string mod = existing("/usr/share/games/minetest/mods/pycraft");
  if (program.empty() || mod.empty()) return;
  const BridgeFixture fixture;
  const int port = free_port();
  const Words minetest = prepare_minetest(fixture.files, program, mod, port);
  const std::string look = "world.getBlock(2,15,-2)\n";
  {
    Program server(minetest);
    REQUIRE(eventually([&] {
      return converse(port, "world.setBlocks(0,14,-4,4,16,0,57)\n" + look, 1) == Words{"57"};
    }));
    server.signal(SIGTERM);
    server.finish();
  }
  const Program server(minetest);
  REQUIRE(eventually([&] { return converse(port, look, 1) == Words{"0"}; }));

  const auto daemon = fixture.serve(
      {"--minecraft", "127.0.0.1:" + std::to_string(port), "--minecraft-origin", "-5,12,7"});
  CHECK(eventually([&] { return daemon->errors().find("such as -5,18,7") != std::string::npos; }));
  CHECK(converse(port, look, 1) == Words{"57"});
}

}  // namespace
}  // namespace ajeeb::test
