#include "engine/chess/typed_move.hpp"

#include "engine/chess/geometry.hpp"
#include "engine/chess/notation.hpp"
#include "engine/text/errors.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::chess {
namespace {

[[noreturn]] void refuse_move(std::string_view typed, const std::string& reason) {
  throw InputError(text::quote(typed) + " is not a legal move: " + reason);
}

/// The mover's pieces that the pattern could refer to.
Bitboard men_meant(const Position& position, const MovePattern& pattern) {
  const Board& board = position.board();
  return board.men[position.side_to_move()] & board.pieces(pattern.type) & pattern.origins;
}

/// The squares from which the mover's pieces could reach `to`, if `blockers` were the occupied
/// squares. Pins and checks are ignored.
Bitboard reaching(const Position& position, Square to, Bitboard blockers) {
  const Board& board = position.board();
  const Color us = position.side_to_move();
  Bitboard men = board.attackers(us, to, blockers);
  if (!board.men[~us].contains(to) && to != board.en_passant) men &= ~board.pawns;
  for (const Square pawn : board.men[us] & board.pawns & Bitboard::file(file_of(to))) {
    const int rank = relative_rank(us, rank_of(pawn));
    const int steps = relative_rank(us, rank_of(to)) - rank;
    const bool clear = ((between[pawn][to] | Bitboard(to)) & blockers).empty();
    if (clear && (steps == 1 || (steps == 2 && rank == 1))) men |= Bitboard(pawn);
  }
  return men;
}

std::string why_no_castling(const Position& position, Wing wing) {
  const Board& board = position.board();
  const Color us = position.side_to_move();
  const Square king = board.king[us];
  for (const Square rook : board.castling_rooks& board.men[us]) {
    if ((rook > king) != (wing == Wing::king_side)) continue;
    if (position.in_check()) return "you cannot castle out of check";
    const CastlingSquares to = castling_squares(king, rook);
    const Bitboard way =
        between[king][to.king] | between[rook][to.rook] | Bitboard(to.king) | Bitboard(to.rook);
    const bool blocked = (way & board.occupied() & ~Bitboard(king) & ~Bitboard(rook)).any();
    return blocked ? "a piece stands in the way of castling"
                   : "the king cannot castle through check, or into it";
  }
  return "the king or that rook has moved, so you cannot castle there";
}

std::string why_out_of_reach(const Position& position, const MovePattern& pattern, Bitboard men) {
  const std::string to = name_of(pattern.to);
  if ((men & reaching(position, pattern.to, Bitboard())).any())
    return "the way to " + to + " is blocked";
  if (pattern.type == PieceType::pawn &&
      (pawn_attacks[~position.side_to_move()][pattern.to] & men).any())
    return "a pawn moves diagonally only to capture, and " + to + " is empty";
  if (men.several()) return "no " + name_of(pattern.type) + " of yours can reach " + to;
  return "the " + name_of(pattern.type) + " on " + name_of(men.first()) + " cannot reach " + to;
}

std::string why_illegal(const Position& position, MovePattern pattern) {
  if (pattern.castling) return why_no_castling(position, *pattern.castling);
  const Bitboard men = men_meant(position, pattern);
  if (men.empty())
    return "you have no " + name_of(pattern.type) +
           (pattern.origins == all_squares ? "" : " to make it with");
  if (position.board().men[position.side_to_move()].contains(pattern.to))
    return "your own " + name_of(type_of(position.piece_on(pattern.to))) + " stands on " +
           name_of(pattern.to);

  const Bitboard able = men & reaching(position, pattern.to, position.board().occupied());
  if (able.empty()) return why_out_of_reach(position, pattern, men);
  pattern.promotion.reset();
  if (!pattern.moves_in(position).empty())
    return "only a pawn on the last rank promotes, to a queen, rook, bishop or knight";
  if (pattern.type == PieceType::king)
    return "your king would be in check on " + name_of(pattern.to);
  if (position.in_check()) return "your king would still be in check";
  return "the " + name_of(pattern.type) + " on " + name_of(able.first()) +
         " is pinned to your king";
}

/// For "e2e4" and "e7e8n".
std::optional<MovePattern> pattern_of_squares(const Position& position, std::string_view typed,
                                              const std::string& bare) {
  const auto from = parse_square(bare.substr(0, 2));
  const auto to = bare.size() >= 4 ? parse_square(bare.substr(2, 2)) : std::nullopt;
  if (!from || !to) return std::nullopt;
  const Piece piece = position.piece_on(*from);
  if (piece == Piece::none) refuse_move(typed, "no piece stands on " + name_of(*from));
  if (color_of(piece) != position.side_to_move())
    refuse_move(typed, "it is " + name_of(position.side_to_move()) + "'s move, and " +
                           name_of(*from) + " holds a " + name_of(piece));

  const bool along_back_rank =
      type_of(piece) == PieceType::king && bare.size() == 4 &&
      ((Bitboard(*from) | Bitboard(*to)) & ~back_rank(color_of(piece))).empty();
  const bool two_files = file_of(*from) == 4 && std::abs(file_of(*to) - 4) == 2;
  if (along_back_rank &&
      (two_files || position.piece_on(*to) == make_piece(color_of(piece), PieceType::rook)))
    return MovePattern{.castling = *to > *from ? Wing::king_side : Wing::queen_side};
  return parse_pattern(text::upper(letter_of(piece)) + bare);
}

/// A first "b" may be a file or a bishop. It is the pawn if the pawn is there to try the move,
/// unless it is a capital before small letters, as SAN has it.
std::optional<MovePattern> pattern_of_b(const Position& position, std::string_view typed,
                                        const std::string& bare) {
  const auto bishop = parse_pattern(text::capitalised(bare));
  const auto pawn = parse_pattern(bare);
  if (!bishop || !pawn) return bishop ? bishop : pawn;
  const bool as_san = typed.front() == 'B' &&
                      std::ranges::any_of(typed, [](char c) { return text::upper(c) != c; });
  const Bitboard takers =
      men_meant(position, *pawn) & pawn_attacks[~position.side_to_move()][pawn->to];
  return as_san || takers.empty() ? bishop : pawn;
}

std::optional<MovePattern> pattern_of(const Position& position, std::string_view typed) {
  const std::string bare = without_marks(text::lower(typed));
  if (bare.empty()) return std::nullopt;
  // B1c3 is SAN for one of two bishops, and anything else in that shape is two squares.
  const auto san = parse_pattern(without_marks(typed));
  if (san && san->type == PieceType::bishop && !san->moves_in(position).empty()) {
    MovePattern any_bishop = *san;
    any_bishop.origins = all_squares;
    if (any_bishop.moves_in(position).size() > 1) return san;
  }
  if (const auto squares = pattern_of_squares(position, typed, bare)) return squares;
  return bare.front() == 'b'
             ? pattern_of_b(position, typed, bare)
             : parse_pattern(parse_piece(bare.front()) ? text::capitalised(bare) : bare);
}

}  // namespace

Move read_typed_move(const Position& position, std::string_view typed) {
  typed = text::trim(typed);
  const std::optional<MovePattern> pattern = pattern_of(position, typed);
  if (!pattern)
    throw InputError(text::quote(typed) + " is not a move; write one like e2-e4, Nf3 or O-O");
  const std::vector<Move> moves = pattern->moves_in(position);
  if (moves.empty()) refuse_move(typed, why_illegal(position, *pattern));
  if (moves.size() == 1) return moves.front();

  std::vector<std::string> meanings;
  meanings.reserve(moves.size());
  for (const Move move : moves) meanings.push_back(to_san(position, move));
  throw InputError(text::quote(typed) + " is ambiguous: it could be " +
                   text::join(meanings, " or "));
}

Move read_written_move(const Position& position, std::string_view written) {
  if (const auto move = find_move(position, written)) return *move;
  if (const auto pattern = parse_pattern(without_marks(written))) {
    const std::vector<Move> moves = pattern->moves_in(position);
    if (!moves.empty() && !pattern->promotion && moves.front().kind() == Move::Kind::promotion)
      throw InputError(text::quote(written) + " is ambiguous: write a promotion in full, like " +
                       to_san(position, moves.front()));
  }
  // Typed moves are read more leniently, so this may find the move that was meant.
  const Move meant = read_typed_move(position, written);
  throw InputError(text::quote(written) + " is not a legal move as it is written; " +
                   to_san(position, meant) + " is one");
}

}  // namespace ajeeb::chess
