#include <fmt/core.h>

#include "engine/text/words.hpp"
#include "tests/benchmarks/interfaces/inputs.hpp"
#include "tests/benchmarks/interfaces/rows.hpp"

namespace ajeeb::benchmark::interfaces {
namespace {

/// Times a whole run of `play`. `typed` may prepare the state folder too.
Measure typing(const std::function<std::string(const test::BridgeFixture&, std::size_t)>& typed) {
  return [=](std::size_t size) {
    const test::BridgeFixture fixture;
    return cost_of(fixture.bridge({"play", "--side", "both"}), typed(fixture, size));
  };
}

std::string load(const test::BridgeFixture& fixture, const std::string& pgn, std::size_t index) {
  return fmt::format("load {} {}\n", fixture.files.write("games.pgn", pgn), index);
}

std::string type_moves(const test::BridgeFixture& /*fixture*/, std::size_t plies) {
  return text::join(moves_of_a_game(plies), "\n") + '\n';
}

std::string type_undos(const test::BridgeFixture& fixture, std::size_t plies) {
  return load(fixture, pgn_of_a_game(plies), 1) + repeated("undo\n", plies);
}

std::string type_load(const test::BridgeFixture& fixture, std::size_t count) {
  return load(fixture, pgn_of_games(count), count);
}

std::string type_review(const test::BridgeFixture& fixture, std::size_t plies) {
  return load(fixture, pgn_of_a_game(plies), 1) + "review\n";
}

std::string type_games(const test::BridgeFixture& fixture, std::size_t count) {
  keep_games(fixture, count);
  return "games\n";
}

}  // namespace

std::vector<Row> console_rows() {
  return {{"Play {} half-moves", 100, typing(type_moves)},
          {"Take back {} half-moves", 100, typing(type_undos)},
          {"Load the last of {} games", 5000, typing(type_load), pgn_extract_finds_last},
          {"Review {} half-moves", 12, typing(type_review)},
          {"List the latest of {} past games", 200, typing(type_games)}};
}

}  // namespace ajeeb::benchmark::interfaces
