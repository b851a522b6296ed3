#include "engine/chess/geometry.hpp"

namespace ajeeb::chess {

constexpr BySquare<BySquare<Bitboard>> between = tabulate([](Square from) {
  BySquare<Bitboard> row{};
  for (const Directions& directions : {diagonal_directions, straight_directions}) {
    for (const Offset step : directions) {
      for (const Square to : ray(from, step, {})) {
        row[to] = ray(from, step, Bitboard(to)) ^ Bitboard(to);
      }
    }
  }
  return row;
});

}  // namespace ajeeb::chess
