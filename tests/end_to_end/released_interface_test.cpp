// The commands, options and routes that the manual of ae36ae4 gives. Add to these tests, and change
// none: programs are written against them.

#include <filesystem>
#include <sstream>

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/end_to_end/minecraft_server.hpp"
#include "tests/end_to_end/web_client.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/tables.hpp"

namespace ajeeb::test {
namespace {

const std::string release = AJEEB_SOURCE_DIR "/tests/end_to_end/released/ae36ae4/";
const std::string opening_array = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const std::string rook_ending = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

std::string output_of(const Words& command, const std::string& input = "") {
  const Outcome outcome = run(command, input);
  INFO(command.at(command.size() > 1 ? 1 : 0) << ": " << outcome.errors);
  CHECK(outcome.status == 0);
  return outcome.output;
}

/// A combo may have gained values since, so a line need only begin as it did.
void check_declares(const Words& command, const std::string& released) {
  Program program(command);
  program.send("uci");
  const std::string declared = program.read_through("uciok");
  std::istringstream lines(released);
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) CHECK_THAT(declared, has(line));
  CHECK(count > 0);
}

TEST_CASE("The released UCI options are declared as they were") {
  const BridgeFixture fixture;
  check_declares(engine, contents_of(release + "engine_options.txt"));
  // The one change, which CHANGELOG.md lists: a saved default must differ from a choice of `sim`.
  check_declares(fixture.bridge(), replaced(contents_of(release + "bridge_options.txt"),
                                            "Arm Port type string default sim",
                                            "Arm Port type string default <empty>"));
}

TEST_CASE("The engine's released commands work") {
  const TempFolder files;
  const auto nodes = [](const Words& words) {
    return word_after(output_of(engine + Words{"perft"} + words), "Nodes searched:");
  };
  CHECK(nodes({"4", "--threads", "2", "--hash", "1"}) == "197281");
  CHECK(nodes({"3", "--game", "hidden"}) == "8902");
  CHECK(nodes({"5", "--game", "checkers"}) == "7361");
  CHECK_THAT(
      output_of(engine + Words{"perft", "1", "--fen", rook_ending, "--divide", "--chess960"}),
      has("e1h1: 1\n") && has("Nodes searched: 15\n"));
  const std::string suite = files.write("a.epd", rook_ending + " ;D1 15 ;D2 1\n");
  CHECK(run(engine + Words{"perft", "--suite", suite, "--max-depth", "1"}).status == 0);
  CHECK(run(engine + Words{"perft", "--suite", suite}).status == 1);
  CHECK(run(engine + Words{"perft", "deep"}).status == 2);

  CHECK_THAT(output_of(engine + Words{"pruning", "1", "--fen", rook_ending}),
             has("minimax: 16 calls, score ") && has("alpha-beta: "));
  CHECK_THAT(last_line(output_of(engine + Words{"bench", "2"})), has(" nodes ") && has(" nps"));
  CHECK_THAT(output_of(engine + Words{"genfens", "1", "seed", "7", "book", suite}),
             has("info string genfens "));
  output_of(engine + Words{"cpu"});
  output_of(engine + Words{"--version"});
  CHECK_THAT(output_of(engine, "go perft 2\nd\neval\n"),
             has("Nodes searched: 400") && has(opening_array) && has("Evaluation: "));
}

TEST_CASE("The trainer's released commands work") {
  const TempFolder files;
  const Words generate = {AJEEB_TRAINER, "generate", "--games", "2", "--nodes", "100"};
  const Words fit = {"--epochs", "1", "--result", "20", "--seed", "2", "--out"};
  output_of(generate + Words{files / "chess", "--first", "3", "--evaluator", "classical"});
  output_of(Words{AJEEB_TRAINER, "network", files / "chess"} + fit + Words{files / "a.net"});
  output_of(Words{AJEEB_TRAINER, "tune", files / "chess"} + fit + Words{files / "a.inc"});
  output_of(generate + Words{files / "next", "--shards", "2", "--network", files / "a.net"});
  output_of(generate + Words{files / "checkers", "--game", "checkers"});
  for (const char* const name :
       {"chess/3.samples", "a.inc", "next/2.samples", "checkers/1.samples"})
    CHECK(std::filesystem::exists(files / name));
}

TEST_CASE_METHOD(BridgeFixture, "The released options and commands of the console work") {
  const std::string saved = files / "saved.pgn";
  const Words both = {"play", "--side", "both", "--replace", "--movetime", "20"};
  CHECK_THAT(output_of(bridge(both + Words{"--game", "chess", "--fen", rook_ending}),
                       "0-0\nundo\nredo\nhint\nmoves\nboard\nrules\nhelp\nfen\nsave " + saved +
                           "\nnew checkers\nnumbers\nresign\nload " + saved + " 1\nquit\n"),
             has("4k3/8/8/8/8/8/8/5RK1 b - - 1 1"));
  CHECK(status("fen") == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");

  output_of(bridge(both + Words{"--game", "hidden", "--deal-seed", "3", "--option",
                                "FailedCapture=refused"}),
            "E2 E4\n");
  CHECK_THAT(status("fen"), has("/4P3/"));
  output_of(bridge({"play", "--replace", "--game", "chess", "--side", "black", "--evaluator",
                    "material", "--depth", "1", "--elo", "full", "--advise"}),
            "\n");
  CHECK_THAT(status("fen"), has(" b KQkq "));
}

TEST_CASE_METHOD(BridgeFixture, "The released replay and arm commands work") {
  const std::string games = files.write("two.pgn", "1. d4 *\n\n[Event \"?\"]\n\n1. e4 e5 *\n");
  const auto daemon =
      serve({"--port",      "sim",         "--calibration", "default",     "--engine",
             AJEEB_ENGINE,  "--arm-plays", "both",          "--arm-speed", "50",
             "--sim-speed", "max",         "--elo",         "800",         "--movetime",
             "20",          "--option",    "Hash=1",        "--http",      "none"});
  CHECK_THAT(last_line(output_of(bridge({"replay", games, "--index", "2", "--replace"}))),
             has("FEN: rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq "));

  const auto arm = [&](const Words& words) { output_of(bridge(Words{"arm"} + words)); };
  const std::string after_knight = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
  arm({"stop"});
  CHECK(status("arm") == "halted");
  arm({"resume"});
  arm({"move", "g1f3"});
  CHECK(comes_to("board", after_knight));
  CHECK(comes_to("arm", "idle"));
  arm({"sync", opening_array});
  CHECK(status("board") == opening_array);
  arm({"reset"});
  CHECK(comes_to("board", after_knight));
  CHECK(comes_to("arm", "idle"));
  arm({"sync"});
  arm({"sync", "slots"});
  arm({"test", "e4"});
  arm({"park"});
  CHECK(comes_to("arm", "idle"));
  CHECK_THAT(output_of(bridge({"status", "--json"})),
             has(R"("slots":"Q.............../q...............")") && has(R"("port":"sim")") &&
                 has(R"("behind":0)") && has(R"("message":"")"));
  CHECK_THAT(output_of(bridge({"status"})), has("idle"));
}

TEST_CASE_METHOD(BridgeFixture, "The released check of a calibration works") {
  output_of(bridge({"calibrate", "check", release + "calibration.json", "--svg", files / "a.svg"}));
  CHECK_THAT(contents_of(files / "a.svg"), has("<svg"));
}

TEST_CASE_METHOD(BridgeFixture, "The released routes work") {
  const std::string token = "0123456789abcdef";
  const int world = free_port();
  const MinecraftServer server(MinecraftServer::Flavour::pi, world);
  const auto daemon = serve({"--token", token, "--minecraft", "127.0.0.1:" + std::to_string(world),
                             "--minecraft-origin", "0,10,0"});
  const std::uint16_t port = page_port(*daemon);
  const auto get = [&](const std::string& target, const std::string& headers = "") {
    return WebClient(port).exchange("GET " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers +
                                    "\r\n");
  };
  CHECK_THAT(get("/"), has(" 401 "));
  const std::string admitted = get("/?token=" + token);
  CHECK_THAT(admitted, has(" 303 "));
  CHECK_THAT(get("/", "Cookie: " + word_after(admitted, "Set-Cookie:") + "\r\n"),
             has(" 200 ") && has("<title>Ajeeb"));
  CHECK(WebClient(port).open_page("/table?token=" + token).is_object());
}

}  // namespace
}  // namespace ajeeb::test
