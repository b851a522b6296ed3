#include "bridge/games/starts.hpp"

#include <set>

#include "bridge/games/chess_game.hpp"
#include "engine/chess/chess960.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::games {
namespace {

using test::has;

TEST_CASE("The starts of Chess960 are all different and have their published numbers") {
  CHECK_THAT(to_fen(chess::chess960_start(0)), has("/BBQNNRKR w "));
  CHECK(to_fen(chess::chess960_start(518)) == chess::initial_fen);
  CHECK_THAT(to_fen(chess::chess960_start(959)), has("/RKRNNQBB w "));
  std::set<std::string> all;
  for (std::size_t number = 0; number < chess::chess960_starts; ++number) {
    const std::string fen = make_game({.start = to_fen(chess::chess960_start(number))})->fen();
    REQUIRE(text::split(fen, ' ').at(2).size() == 4);
    all.insert(fen);
  }
  CHECK(all.size() == 960);
}

TEST_CASE("A drawn position becomes a FEN or is refused with the cause") {
  CHECK(drawn_start("chess", {parse_layout("r3k3/8/8/8/8/8/8/1R2K2R"), Side::black}) ==
        "r3k3/8/8/8/8/8/8/1R2K2R b Kq - 0 1");
  CHECK(drawn_start("checkers", {parse_layout("1m6/8/8/8/8/8/8/6D1"), Side::white}) == "W:WK32:B1");
  CHECK_THROWS_WITH(drawn_start("checkers", {parse_layout("m7/8/8/8/8/8/8/6D1"), Side::white}),
                    has("a8 is a light square"));
  CHECK_THROWS_WITH(drawn_start("chess", {parse_layout("8/8/8/8/8/8/8/4K3"), Side::white}),
                    has("king"));
}

TEST_CASE("A drawn position of Chess960 keeps its castling rights") {
  const auto rights = [](const std::string& placement, const CastlingHints& hints) {
    const std::string fen = drawn_start("chess", {parse_layout(placement), Side::white}, hints);
    return std::string(text::split(fen, ' ').at(2));
  };
  for (std::size_t number = 0; number < chess::chess960_starts; number += 7) {
    const chess::Position start = chess::chess960_start(number);
    const Snapshot drawn = snapshot_of(start);
    REQUIRE(drawn_start("chess", drawn, {.chess960 = true}) == to_fen(start));
    REQUIRE(drawn_start("chess", drawn, {.drawn_from = to_fen(start)}) == to_fen(start));
  }
  const std::string castled = "1rk3r1/8/8/8/8/8/8/1R3RK1";
  CHECK(rights(castled, {}) == "-");
  CHECK(rights(castled, {.chess960 = true}) == "Bgb");
  CHECK(rights(castled, {true, castled + " w b"}) == "b");
  CHECK(rights(castled, {true, "k7/8/8/8/8/8/8/R3K3 w"}) == "Bgb");
  CHECK(rights("k5r1/8/8/8/8/8/8/1R5K", {.chess960 = true}) == "-");
}

}  // namespace
}  // namespace ajeeb::games
