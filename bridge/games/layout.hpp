#pragma once

#include <string>
#include <string_view>

#include "engine/chess/bitboard.hpp"

namespace ajeeb::games {

using Side = chess::Color;

/// What stands on each square of a board.
using Layout = chess::Placement;

/// What is written on each piece, if anything.
using Labels = chess::BySquare<std::string>;

[[nodiscard]] Layout initial_layout();
[[nodiscard]] bool have_same_men(const Layout& one, const Layout& other);
/// Whether it has exactly the pieces that chess or checkers begins with.
[[nodiscard]] bool is_whole_set(const Layout& layout);
/// The usual piece to promote to: a queen, or a king if `layout` holds checkers.
[[nodiscard]] chess::Piece usual_promotion(const Layout& layout, Side side);
inline constexpr int most_men = 32;
/// Reads the first field of a FEN, or a checkers FEN. Throws InputError.
[[nodiscard]] Layout parse_layout(std::string_view field);

/// Reads "white" or "black".
[[nodiscard]] std::optional<Side> parse_side(std::string_view name);

/// The squares whose contents differ.
[[nodiscard]] inline chess::Bitboard differences(const Layout& one, const Layout& other) {
  chess::Bitboard found;
  for (const chess::Square square : chess::all_squares) {
    if (one[square] != other[square]) found |= chess::Bitboard(square);
  }
  return found;
}
[[nodiscard]] inline chess::Bitboard occupied(const Layout& layout) {
  return differences(layout, chess::empty_placement);
}

}  // namespace ajeeb::games
