#include "engine/eval/endgame.hpp"

#include <cstdlib>

#include "engine/eval/kpk.hpp"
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

/// Whether `strong` has only rook's pawns on one file, and no piece that can drive the other king
/// out of the corner that it has reached.
bool is_wrong_rook_pawn(const chess::Board& board, chess::Color strong) {
  const chess::Bitboard men = board.men[strong];
  const chess::Bitboard pawns = board.pawns & men;
  if (pawns.empty() || ((board.straight | board.knights) & men).any()) return false;
  const int file = file_of(pawns.first());
  if (chess::edge_distance(file) != 0 || (pawns & ~chess::Bitboard::file(file)).any()) return false;

  const chess::Square corner = chess::make_square(file, relative_rank(strong, 7));
  const chess::Bitboard its_colour =
      chess::light_squares.contains(corner) ? chess::light_squares : ~chess::light_squares;
  return (board.diagonal & men & its_colour).empty() &&
         (chess::king_attacks[corner] | chess::Bitboard(corner)).contains(board.king[~strong]);
}

bool has_only_opposite_bishops(const chess::Board& board) {
  const chess::Bitboard bishops = board.diagonal;
  return (board.straight | board.knights).empty() && bishops.count() == 2 &&
         (bishops & chess::light_squares).count() == 1 &&
         (bishops & board.men[chess::Color::white]).count() == 1;
}

/// In sixteenths. With opposite bishops one extra pawn seldom wins, and two often do not.
int opposite_bishops_scale(const chess::Board& board, chess::Color favoured) {
  const int pawns = (board.pawns & board.men[favoured]).count();
  const int extra = std::max(0, 2 * pawns - board.pawns.count());
  return std::min(16, pawns + extra * extra + 1);
}

/// The score for `strong`, whose opponent has a bare king, if a rule gives one. `score` is the
/// evaluator's.
std::optional<Score> against_bare_king(const chess::Position& position, chess::Color strong,
                                       Score score) {
  const chess::Board& board = position.board();
  if (can_force_mate(board, strong)) {
    if (position.side_to_move() != strong && position.legal_moves().empty()) return 0;
    return for_side(strong, material_balance(position)) + certain_win + mop_up_score(board, strong);
  }
  if (board.occupied().count() == 3 && board.pawns.any()) {
    const int rank = relative_rank(strong, rank_of(board.pawns.first()));
    return pawn_wins(position) ? std::max(score, 0) + 200 + 20 * rank : 0;
  }
  return is_wrong_rook_pawn(board, strong) ? std::optional(0) : std::nullopt;
}

}  // namespace

Score adjust_for_endgame(const chess::Position& position, Score score) {
  const chess::Board& board = position.board();
  const chess::Color us = position.side_to_move();
  for (const chess::Color strong : chess::colors) {
    if (board.men[~strong].several()) continue;
    const int sign = strong == us ? 1 : -1;
    if (const auto known = against_bare_king(position, strong, sign * score)) return sign * *known;
  }

  const chess::Color favoured = score >= 0 ? us : ~us;
  // The defender's own men can only get in its way, which is rare.
  if (is_wrong_rook_pawn(board, favoured)) return score / 8;
  if ((board.pawns & board.men[favoured]).any())
    return has_only_opposite_bishops(board) ? score * opposite_bishops_scale(board, favoured) / 16
                                            : score;
  if (!can_force_mate(board, favoured)) return score / 16;
  const Score lead_in_pieces = for_side(favoured, material_balance(position)) +
                               piece_values[chess::PieceType::pawn] * board.pawns.count();
  return lead_in_pieces <= piece_values[chess::PieceType::bishop] ? score / 4 : score;
}

}  // namespace ajeeb::eval
