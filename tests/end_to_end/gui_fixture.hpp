#pragma once

#include "tests/end_to_end/bridge_fixture.hpp"
#include "tests/support/games.hpp"

namespace ajeeb::test {

inline std::string placement_after(const std::string& moves) {
  return to_fen(game_of(moves).position().placement());
}

/// Has the engine answer `moves`, and returns them with its answer.
inline std::string play(Program& gui, const std::string& moves) {
  gui.send("position startpos moves " + moves + ";go depth 2");
  return moves + ' ' + word_after(gui.await("bestmove"), "bestmove");
}

}  // namespace ajeeb::test
