#include "engine/chess/mating_chances.hpp"

#include <unordered_set>
#include <vector>

namespace ajeeb::chess {

Bitboard lesser_men(const Board& board, Color side) {
  return board.men[side] & ~(board.pieces(PieceType::king) | board.pieces(PieceType::queen));
}

bool has_mating_material(const Board& board, Color side) {
  const Bitboard ours = board.men[side] & ~board.pieces(PieceType::king);
  if (ours.empty()) return false;
  if ((ours & (board.pawns | board.straight)).any()) return true;
  // A lone knight needs a man to hem the king in. A queen there could always take the knight.
  if ((ours & board.knights).any()) return ours.several() || lesser_men(board, ~side).any();
  // Bishops of one colour need a man on the other colour. A rook or queen there could interpose.
  const Bitboard bishops = board.pieces(PieceType::bishop);
  return (board.pawns | board.knights).any() ||
         ((bishops & light_squares).any() && (bishops & ~light_squares).any());
}

bool can_checkmate(const Position& start, Color side) {
  constexpr std::size_t most_positions = 20'000;
  std::unordered_set<Key> seen = {start.key()};
  std::vector<Position> waiting = {start};
  while (!waiting.empty() && seen.size() <= most_positions) {
    const Position position = waiting.back();
    waiting.pop_back();
    if (!has_mating_material(position.board(), side)) continue;
    const MoveList moves = position.legal_moves();
    if (moves.empty() && position.in_check() && position.side_to_move() != side) return true;
    for (const Move move : moves) {
      const Position next = position.after(move);
      if (seen.insert(next.key()).second) waiting.push_back(next);
    }
  }
  return !waiting.empty();
}

}  // namespace ajeeb::chess
