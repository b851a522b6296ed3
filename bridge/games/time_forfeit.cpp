#include "bridge/games/time_forfeit.hpp"

#include <unordered_set>

#include "engine/chess/fen.hpp"

namespace ajeeb::games {
namespace {

/// The men of `side` other than its king and queens.
chess::Bitboard lesser_men(const chess::Board& board, Side side) {
  return board.men[side] &
         ~(board.pieces(chess::PieceType::king) | board.pieces(chess::PieceType::queen));
}

/// Whether `side` could mate with the men on the board, if the other side helped.
bool has_mating_material(const chess::Board& board, Side side) {
  const chess::Bitboard ours = board.men[side] & ~board.pieces(chess::PieceType::king);
  if (ours.empty()) return false;
  if ((ours & (board.pawns | board.straight)).any()) return true;
  // A lone knight needs a man to hem the king in. A queen there could always take the knight.
  if ((ours & board.knights).any()) return ours.several() || lesser_men(board, ~side).any();
  // Bishops of one colour need a man on the other colour. A rook or queen there could interpose.
  const chess::Bitboard bishops = board.pieces(chess::PieceType::bishop);
  return (board.pawns | board.knights).any() ||
         ((bishops & chess::light_squares).any() && (bishops & ~chess::light_squares).any());
}

/// Visits the positions that can follow, so it sees through forced captures and locked pawns. If
/// there are too many to visit, a mate is taken to be possible.
bool can_checkmate(const chess::Position& start, Side side) {
  constexpr std::size_t most_positions = 20'000;
  std::unordered_set<chess::Key> seen = {start.key()};
  std::vector<chess::Position> waiting = {start};
  while (!waiting.empty() && seen.size() <= most_positions) {
    const chess::Position position = waiting.back();
    waiting.pop_back();
    if (!has_mating_material(position.board(), side)) continue;
    const chess::MoveList moves = position.legal_moves();
    if (moves.empty() && position.in_check() && position.side_to_move() != side) return true;
    for (const chess::Move move : moves) {
      const chess::Position next = position.after(move);
      if (seen.insert(next.key()).second) waiting.push_back(next);
    }
  }
  return !waiting.empty();
}

bool can_win(const Game& game, Side side) {
  // In checkers, a single man can still take or block all the others.
  if (game.kind().name == "checkers") return true;
  const chess::Position position = chess::parse_fen(game.fen());
  if (!game.has_secrets()) return can_checkmate(position, side);
  // With hidden values, a capture by a lesser man may fail, and leave its king in check.
  const chess::Board& board = position.board();
  return has_mating_material(board, side) ||
         (board.men[side].several() && lesser_men(board, ~side).any());
}

}  // namespace

Ending time_forfeit(const Game& game) {
  const Side other = ~game.now().to_move;
  return {Ending::Reason::time, can_win(game, other) ? std::optional(other) : std::nullopt};
}

}  // namespace ajeeb::games
