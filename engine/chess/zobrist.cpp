#include "engine/chess/zobrist.hpp"

#include <random>

namespace ajeeb::chess {

// The standard fixes this generator's output, so keys and bench counts agree on every platform.
const ZobristKeys zobrist = [] {
  std::mt19937_64 random(1868);
  ZobristKeys keys{};
  const auto fill = [&](BySquare<Key>& table) {
    for (Key& key : table.values) key = random();
  };
  for (BySquare<Key>& table : keys.piece.values) fill(table);
  fill(keys.castling_rook);
  fill(keys.en_passant);
  keys.black_to_move = random();
  return keys;
}();

}  // namespace ajeeb::chess
