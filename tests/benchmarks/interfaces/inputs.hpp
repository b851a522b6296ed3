// Random inputs of any size. Nothing is tuned on them.
#pragma once

#include "tests/end_to_end/bridge_fixture.hpp"

namespace ajeeb::benchmark::interfaces {

[[nodiscard]] std::string repeated(const std::string& text, std::size_t times);

/// The moves, in UCI notation, of a game that has not ended after that many plies.
[[nodiscard]] test::Words moves_of_a_game(std::size_t plies);
/// The same game as PGN, with a clock after each move.
[[nodiscard]] std::string pgn_of_a_game(std::size_t plies);
/// Games of 80 plies, in Latin-1 and with Windows line ends.
[[nodiscard]] std::string pgn_of_games(std::size_t count);
/// The FENs of positions after 30 random plies.
[[nodiscard]] test::Words middlegames(std::size_t count);

/// Fills the state folder with that many past games.
void keep_games(const test::BridgeFixture& fixture, std::size_t count);

}  // namespace ajeeb::benchmark::interfaces
