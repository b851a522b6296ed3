#include <csignal>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/minecraft_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {
namespace {

using Flavour = MinecraftServer::Flavour;
using State = MinecraftServer::State;
using Blocks = std::map<BlockPosition, std::string>;

/// A table and a scripted world, of which either can be started first.
struct MinecraftFixture {
  void start_server(Flavour flavour = Flavour::pi) {
    server = std::make_unique<MinecraftServer>(flavour, port);
  }
  void start_daemon(const Words& options = {"--minecraft-origin", "-5,20,7"}) {
    daemon = fixture.serve(
        options + Words{"--minecraft", "127.0.0.1:" + std::to_string(port), "--movetime", "30"});
  }
  void choose(const Words& options) const {
    REQUIRE(run(fixture.bridge(Words{"play"} + options)).status == 0);
  }

  std::string block_at(BlockPosition spot) const {
    return server->with(
        [&](State& state) { return state.blocks.contains(spot) ? state.blocks.at(spot) : "0,0"; });
  }
  std::string block_over(const std::string& square, int height) const {
    BlockPosition spot = centre_of(origin, square);
    spot[1] += height;
    return block_at(spot);
  }
  std::string placement() const {
    return placement_in(origin, [&](BlockPosition spot) { return block_at(spot); });
  }
  bool shows(const std::string& wanted) const {
    return eventually([&] { return placement() == wanted; });
  }
  bool posts(const std::string& text) const {
    return eventually([&] {
      return server->with([&](State& state) { return state.chat.find(text) != std::string::npos; });
    });
  }

  /// Waits until whatever has happened is drawn.
  void settle() const {
    const int first = server->with([](State& state) { return state.rounds; });
    REQUIRE(eventually(
        [&] { return server->with([&](State& state) { return state.rounds >= first + 4; }); }));
  }
  void hit(BlockPosition spot) const {
    server->with([&](State& state) {
      state.hits += (state.hits.empty() ? "" : "|") + std::to_string(spot[0]) + ',' +
                    std::to_string(spot[1]) + ',' + std::to_string(spot[2]) + ",1,4294967295";
    });
  }
  void hit(std::string_view squares) const {
    for (text::Words words(squares); !words.done();)
      hit(centre_of(origin, std::string(words.next())));
    settle();
  }
  /// Whether each of `built`, and all of the terrain, is as it was.
  bool has_destroyed_nothing(const Blocks& built) const {
    return server->with([&](State& state) {
      return std::ranges::includes(state.blocks, built) &&
             std::ranges::all_of(
                 state.blocks, [](const auto& block) { return terrain_at(block.first) == "0,0"; });
    });
  }
  void save_origin(const std::string& place) const {
    fixture.files.write(
        "state/minecraft.json",
        R"({"version":1,"origins":{"127.0.0.1:)" + std::to_string(port) + "\":\"" + place + "\"}}");
  }
  int take_requests() const {
    return server->with([](State& state) { return std::exchange(state.requests, 0); });
  }

  BridgeFixture fixture;
  int port = free_port();
  BlockPosition origin = {-5, 20, 7};
  std::unique_ptr<MinecraftServer> server;
  std::unique_ptr<Program> daemon;
};

TEST_CASE_METHOD(MinecraftFixture, "In Minecraft a game is played to mate by hits alone",
                 "[slow]") {
  start_server(GENERATE(Flavour::pi, Flavour::juice, Flavour::pycraft));
  server->with([](State& state) { state.player = "0,4,0"; });
  choose({"--side", "both"});
  start_daemon();
  REQUIRE(shows(start_placement));
  REQUIRE(posts("takes up the space from -7,19,-18 to 20,28,9"));

  hit("e2");
  CHECK((block_over("e2", 1) == "0,0" && block_over("e2", 3) == "24,0"));
  CHECK((block_over("e3", 0) == "89,0" && block_over("e4", 0) == "89,0" &&
         block_over("e5", 0) == "35,15"));
  hit("e5");
  CHECK(posts("the pawn on e2 cannot reach e5"));
  hit("e2");
  CHECK((placement() == start_placement && block_over("e4", 0) == "35,0"));

  hit("e2 e4 f7 f5 e4 f5 g7 g6 f5 g6 a7 a6 g1 f3 a6 a5 f1 c4 a5 a4");
  REQUIRE(posts("5... a4"));
  // The server starts again, with none of its blocks.
  server->with([](State& state) {
    state.blocks.clear();
    state.hang_up = true;
  });
  REQUIRE(shows("rnbqkbnr/1pppp2p/6P1/8/p1B5/5N2/PPPP1PPP/RNBQK2R"));

  hit("e1 g1 a4 a3 g6 h7 a3 b2 h7 g8");
  REQUIRE(shows("rnbqkbQr/1pppp1R1/6B1/6N1/2B5/5N2/PpPP1PPP/RNBQ1RK1"));
  hit("g6");
  CHECK(posts("8. hxg8=B"));
  hit("b7 b6 c4 f7");
  CHECK(posts("9. Bcf7#"));
  CHECK(posts("White wins by checkmate"));
  const std::string last = "rnbqkbBr/2pppB2/1p6/8/8/5N2/PpPP1PPP/RNBQ1RK1";
  CHECK(shows(last));
  CHECK(fixture.comes_to("board", last));

  hit(BlockPosition{-6, 20, 8});
  CHECK(shows(start_placement));
}

TEST_CASE_METHOD(MinecraftFixture,
                 "The Minecraft board takes under 300 requests and a quiet move under 20") {
  const Flavour flavour = GENERATE(Flavour::pi, Flavour::pycraft);
  start_server(flavour);
  server->with([](State& state) { state.player = "7,4,9"; });
  origin = {-5, 9, 7};
  choose({"--side", "both"});
  start_daemon({});
  REQUIRE(shows(start_placement));
  settle();
  // Minecraft Pi has to be asked about each block of the site, once.
  const int reads = server->with([](State& state) { return state.block_reads; });
  CHECK(reads < (flavour == Flavour::pi ? 28 * 28 * 14 : 1));
  const int to_build = take_requests();
  hit("g1");
  take_requests();
  hit("f3");
  const int to_move = take_requests();
  CAPTURE(to_build, to_move, reads);
  CHECK((to_build < 300 && to_move < 20 && to_move > 0));
  CHECK(block_over("f3", 4) == "35,5");
}

TEST_CASE_METHOD(MinecraftFixture,
                 "The Minecraft board waits for a server and a player and is built only once") {
  start_daemon({});
  REQUIRE(
      eventually([&] { return daemon->errors().find("cannot be reached") != std::string::npos; }));
  start_server(GENERATE(Flavour::pi, Flavour::pycraft));
  REQUIRE(eventually([&] { return daemon->errors().find("no player yet") != std::string::npos; }));
  server->with([](State& state) { state.player = "7,4,9"; });
  origin = {-5, 9, 7};  // Over the flowers on the hill.
  REQUIRE(shows(start_placement));
  settle();
  CHECK(server->with([](State& state) { return state.player; }) ==
        "7," + std::to_string(origin[1] + 1) + ",9");

  hit("e2 e4");
  REQUIRE(posts("1... "));
  settle();
  const auto blocks = server->with([](State& state) { return state.blocks; });
  daemon->signal(SIGTERM);
  daemon->finish();
  server->with([](State& state) { state = {.player = "70,4,90"}; });
  start_daemon({});
  settle();
  CHECK(server->with([&](State& state) { return state.blocks == blocks; }));
}

TEST_CASE_METHOD(MinecraftFixture, "The Minecraft board rests on whatever is highest") {
  start_server(GENERATE(Flavour::pi, Flavour::juice));
  const bool by_hill = GENERATE(true, false);
  server->with([&](State& state) { state.player = by_hill ? "7,4,9" : "-50,4,9"; });
  start_daemon({});
  // The plinth's bottom is the first corner, and lies just above the flowers or the ground.
  CHECK(posts(by_hill ? "from -7,8,-18" : "from -64,4,-18"));
  CHECK(posts("iron sword"));
}

TEST_CASE_METHOD(MinecraftFixture, "The Minecraft board is built above what people have built") {
  start_server(GENERATE(Flavour::pi, Flavour::juice, Flavour::pycraft));
  // A chest, a torch in the site's far corner, and glass in what would be its top layer.
  const Blocks built = {{{-52, 4, -3}, "54,0"}, {{-37, 6, -18}, "50,0"}, {{-60, 16, 1}, "20,0"}};
  server->with([&](State& state) { state = {.blocks = built, .player = "-50,4,9"}; });
  origin = {-62, 18, 7};
  start_daemon({});
  REQUIRE(shows(start_placement));
  settle();
  CHECK(has_destroyed_nothing(built));
  CHECK(server->with([](State& state) { return state.player; }) == "-50,19,9");
}

TEST_CASE_METHOD(MinecraftFixture, "A Minecraft origin where something stands is refused") {
  start_server(GENERATE(Flavour::pi, Flavour::juice, Flavour::pycraft));
  const Blocks built = {{{3, 25, -4}, "54,0"}};
  server->with([&](State& state) { state.blocks = built; });
  start_daemon();
  REQUIRE(posts("no room for the board at -5,20,7"));
  CHECK(eventually([&] {
    return daemon->errors().find(
               "from -7,19,-18 to 20,28,9, or choose another origin, such as -5,27,7") !=
           std::string::npos;
  }));
  CHECK(server->with([](State& state) { return state.blocks; }) == built);
}

TEST_CASE_METHOD(MinecraftFixture, "A saved Minecraft origin is given up in another world") {
  start_server(Flavour::juice);
  const Blocks built = {{{3, 25, -4}, "54,0"}};
  server->with([&](State& state) { state = {.blocks = built, .player = "-50,4,9"}; });
  save_origin("-5,20,7");
  origin = {-62, 5, 7};
  start_daemon({});
  REQUIRE(shows(start_placement));
  CHECK(has_destroyed_nothing(built));
  CHECK_THAT(contents_of(fixture.files / "state/minecraft.json"), has("-62,5,7"));
}

TEST_CASE_METHOD(MinecraftFixture, "A damaged Minecraft board is mended where it stands") {
  start_server(GENERATE(Flavour::pi, Flavour::pycraft));
  start_daemon();
  REQUIRE(shows(start_placement));
  settle();
  server->with([&](State& state) {
    for (const char* const square : {"a1", "d4", "e2"})
      state.blocks.erase(centre_of(origin, square));
    state.hang_up = true;
  });
  CHECK(eventually([&] { return block_over("d4", 0) == "35,15"; }));
}

TEST_CASE_METHOD(MinecraftFixture, "Deep underground there is no room for a Minecraft board") {
  start_server(Flavour::juice);
  server->with([](State& state) { state.player = "-50,-70,9"; });
  start_daemon({});
  REQUIRE(posts("Walk to open ground"));
  CHECK(server->with([](State& state) { return state.blocks.empty(); }));
}

TEST_CASE_METHOD(MinecraftFixture, "An empty Minecraft world is never asked about its player") {
  start_server(GENERATE(Flavour::juice, Flavour::pycraft));
  start_daemon({});
  REQUIRE(eventually([&] {
    return server->with([](State& state) { return state.player_polls + state.stack_traces >= 3; });
  }));
  CHECK(server->with([](State& state) { return state.stack_traces; }) == 0);
}

TEST_CASE_METHOD(MinecraftFixture,
                 "A saved Minecraft origin is the corner of a1 whatever the terrain") {
  start_server();
  server->with([](State& state) { state.player = "7,4,9"; });
  save_origin("-5,20,7");
  start_daemon({});
  CHECK(shows(start_placement));
}

TEST_CASE_METHOD(MinecraftFixture, "A frozen Minecraft server holds up nobody and catches up") {
  start_server(Flavour::pycraft);
  start_daemon();
  REQUIRE(shows(start_placement));
  server->with([](State& state) { state.frozen = true; });
  CHECK_THAT(run(fixture.bridge({"play", "--side", "both"}), "f3\ne5\ng4\nQh4\n").output,
             has("checkmate"));
  server->with([](State& state) { state.frozen = false; });
  CHECK(shows("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR"));
}

TEST_CASE_METHOD(MinecraftFixture,
                 "A hit that was made on another picture of the board moves nothing") {
  start_server(Flavour::juice);
  hit(centre_of(origin, "d2"));
  hit(centre_of(origin, "d4"));
  start_daemon();
  REQUIRE(shows(start_placement));
  settle();
  CHECK(fixture.status("fen") == chess::initial_fen);

  server->with([](State& state) { state.frozen = true; });
  for (const char* const square : {"e2", "e4", "g1", "f3"}) hit(centre_of(origin, square));
  server->with([](State& state) { state.frozen = false; });
  REQUIRE(posts("1... "));
  settle();
  CHECK(fixture.status("fen").ends_with(" 2"));
  CHECK_THAT(fixture.status("fen"), has("RNBQKBNR w"));
}

TEST_CASE_METHOD(MinecraftFixture, "Blocks that a Minecraft server refuses are set again later") {
  start_server();
  server->with([](State& state) { state.refuses_blocks = true; });
  start_daemon();
  REQUIRE(eventually([&] { return daemon->errors().find("refuses") != std::string::npos; }));
  server->with([](State& state) { state.refuses_blocks = false; });
  CHECK(shows(start_placement));
}

TEST_CASE_METHOD(MinecraftFixture, "In Minecraft a jump of checkers goes hop by hop") {
  start_server();
  choose({"--game", "checkers", "--side", "both", "--fen", "B:W19,27,21:B15,1"});
  start_daemon();
  REQUIRE(shows("1m6/8/8/4m3/5M2/M7/5M2/8"));
  hit("b8");
  CHECK(posts("That black man has no legal move"));
  hit("e5 g3");
  CHECK((block_over("g3", 3) == "35,11" && block_over("e1", 0) == "89,0"));
  hit("e1");
  CHECK(shows("1m6/8/8/8/8/M7/8/4d3"));
}

TEST_CASE_METHOD(MinecraftFixture, "In Minecraft a hit tells a hidden value but never one's own") {
  start_server();
  choose({"--game", "hidden"});
  start_daemon();
  REQUIRE(shows(start_placement));
  hit("d8 a1");
  CHECK(posts("The black queen on d8 is 9."));
  CHECK(posts("The white rook on a1 is 4 [50%] or 8 [50%]."));
}

TEST_CASE("Wrong Minecraft options and a damaged record of the board are refused") {
  const BridgeFixture fixture;
  const auto errors = [&](const Words& options) {
    return run(fixture.bridge(Words{"serve", "--http", "none"} + options)).errors;
  };
  CHECK_THAT(errors({"--minecraft", "127.0.0.1:99999"}), has("an address and an optional port"));
  CHECK_THAT(errors({"--minecraft-origin", "1,2,3"}), has("goes with --minecraft"));
  const Words there = {"--minecraft", "127.0.0.1:" + std::to_string(free_port())};
  CHECK_THAT(errors(there + Words{"--minecraft-origin", "1,2"}), has("three whole numbers"));
  const std::string file = fixture.files.write("state/minecraft.json", R"({"version":2})");
  CHECK_THAT(errors(there), has("minecraft.json") && has("version 2"));
  CHECK(contents_of(file) == R"({"version":2})");
}

}  // namespace
}  // namespace ajeeb::test
