#pragma once

#include <string>
#include <string_view>

#include "engine/chess/position.hpp"

namespace ajeeb::chess {

inline constexpr std::string_view initial_fen =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// What KQkq mean in a FEN, and how castling is written as a move.
enum class Castling : std::uint8_t {
  orthodox,  ///< The corner rooks of a king on the e-file; e1g1.
  chess960,  ///< The outermost rooks; e1h1.
};

/// Reads FEN, X-FEN and Shredder-FEN. Fields missing from the end take defaults. Throws InputError.
[[nodiscard]] Position parse_fen(std::string_view fen, Castling castling = Castling::orthodox);

/// Reads a FEN that a person has typed. It is read as Chess960 if that keeps every castling right
/// that it claims. Otherwise its rights are stale, and are read as `otherwise`. The InputError
/// names only the cause and does not repeat the FEN.
[[nodiscard]] Position parse_start(std::string_view fen, Castling otherwise = Castling::orthodox);

/// The first field of a FEN, with no check that it could be played from. Throws InputError.
[[nodiscard]] Placement parse_placement(std::string_view field);

/// Castling rights that are not orthodox name the rook's file, so the text is read back the same
/// under either `Castling`.
[[nodiscard]] std::string to_fen(const Position& position);
[[nodiscard]] std::string to_fen(const Placement& placement);

/// The board as lines of text.
[[nodiscard]] std::string to_diagram(const Placement& placement);

}  // namespace ajeeb::chess
