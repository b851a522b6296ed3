#include "engine/eval/endgame.hpp"

#include <cstdlib>

#include "engine/eval/material.hpp"

namespace ajeeb::eval {
namespace {

constexpr Score certain_win = 4000;

bool can_force_mate(const chess::Board& board, chess::Color side) {
  const chess::Bitboard bishops = board.diagonal & board.men[side];
  return (board.straight & board.men[side]).any() ||
         (bishops.any() && (board.knights & board.men[side]).any()) ||
         ((bishops & chess::light_squares).any() && (bishops & ~chess::light_squares).any());
}

/// Mop-up evaluation: rises as the bare king nears where it can be mated, and as the other king
/// approaches.
Score mop_up_score(const chess::Board& board, chess::Color strong) {
  const chess::Square bare = board.king[~strong];
  const int file = file_of(bare);
  const int rank = rank_of(bare);
  const auto steps_to = [&](chess::Square square) {
    return std::abs(file - file_of(square)) + std::abs(rank - rank_of(square));
  };
  const Score closeness = -12 * steps_to(board.king[strong]);
  if (board.straight.any() || board.diagonal.several())
    return closeness - 25 * (chess::edge_distance(file) + chess::edge_distance(rank));

  // Bishop and knight mate only in a corner of the bishop's colour. The king must leave the edge on
  // its way there, so the edge earns no bonus.
  const int from_wrong_diagonal =
      std::abs((board.diagonal & chess::light_squares).any() ? file - rank : file + rank - 7);
  return closeness + 250 * from_wrong_diagonal - 4 * steps_to(board.knights.first());
}

}  // namespace

Score adjust_for_endgame(const chess::Position& position, Score score) {
  const chess::Board& board = position.board();
  const chess::Color us = position.side_to_move();
  const Score lead = for_mover(position, material_balance(position));

  const chess::Color strong = lead >= 0 ? us : ~us;
  if (!board.men[~strong].several() && can_force_mate(board, strong)) {
    if (strong != us && position.legal_moves().empty()) return 0;
    return lead + (strong == us ? 1 : -1) * (certain_win + mop_up_score(board, strong));
  }

  const chess::Color favoured = score >= 0 ? us : ~us;
  if ((board.pawns & board.men[favoured]).any()) return score;
  if (!can_force_mate(board, favoured)) return score / 16;
  const Score lead_in_pieces =
      (favoured == us ? lead : -lead) + piece_values[chess::PieceType::pawn] * board.pawns.count();
  return lead_in_pieces <= piece_values[chess::PieceType::bishop] ? score / 4 : score;
}

}  // namespace ajeeb::eval
