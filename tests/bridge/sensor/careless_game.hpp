#pragma once

#include "tests/bridge/host/fault_game.hpp"

namespace ajeeb::test {

/// Plays a seeded game of at most `turns` against an engine, at a table with a sensor. The arm
/// drops and misses pieces, and the person is careless, and then does only what the notices say.
/// Of every ten seeds one has a camera straight overhead, three the DGT board, and six the reed
/// board. Throws std::runtime_error if the believed board is wrong while nothing says so, if a
/// careful move is misread, or if the arm does harm.
void play_careless_game(unsigned seed, int turns, Tally& tally);

}  // namespace ajeeb::test
