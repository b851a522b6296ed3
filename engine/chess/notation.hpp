#pragma once

// Moves as text: UCI's coordinates, and standard algebraic notation (SAN).

#include <string>
#include <string_view>
#include <vector>

#include "engine/chess/fen.hpp"

namespace ajeeb::chess {

/// "e2e4", "e7e8q"; "0000" for no move. Castling that is not orthodox is always written as the
/// king taking its rook, since e1g1 could then be a plain king move.
[[nodiscard]] std::string to_uci(Move move, Castling castling);

/// Reads both ways of writing castling. Throws InputError unless the move is legal.
[[nodiscard]] Move parse_uci_move(const Position& position, std::string_view text);

[[nodiscard]] std::string to_san(const Position& position, Move move);

enum class Wing : bool { queen_side, king_side };
[[nodiscard]] inline Wing wing_of(Move castling) {
  return castling.to() > castling.from() ? Wing::king_side : Wing::queen_side;
}

/// What a SAN move says of the move that it stands for.
struct MovePattern {
  std::optional<Wing> castling;  ///< If this is set, the other members are unused.
  PieceType type = PieceType::pawn;
  Bitboard origins = all_squares;
  Square to = Square::none;
  std::optional<PieceType> promotion;

  [[nodiscard]] bool fits(const Position& position, Move move) const;
  /// The legal moves that match the pattern.
  [[nodiscard]] std::vector<Move> moves_in(const Position& position) const;
};

/// `text` without the marks that do not help to tell which move it is.
[[nodiscard]] std::string without_marks(std::string_view text);
/// `san` must have been through `without_marks`.
[[nodiscard]] std::optional<MovePattern> parse_pattern(std::string_view san);

/// Reads SAN and its usual misspellings (0-0, e8Q, Ng1-f3, exd6e.p., Nf3!?), and coordinates.
/// Throws InputError unless the text means exactly one legal move.
[[nodiscard]] Move parse_move(const Position& position, std::string_view text);
/// Like `parse_move`, but returns nothing instead of throwing.
[[nodiscard]] std::optional<Move> find_move(const Position& position, std::string_view text);

}  // namespace ajeeb::chess
