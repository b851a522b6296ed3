#pragma once

#include <string>
#include <string_view>

#include "engine/chess/types.hpp"

namespace ajeeb::games {

using Side = chess::Color;

/// What stands on each square of a board.
using Layout = chess::Placement;

/// What is written on each piece, if anything.
using Labels = chess::BySquare<std::string>;

[[nodiscard]] Layout initial_layout();
[[nodiscard]] bool have_same_men(const Layout& one, const Layout& other);
/// Whether it has the men that some game begins with.
[[nodiscard]] bool is_whole_set(const Layout& layout);
/// What a man of that side most often becomes, in the set that `layout` is made of.
[[nodiscard]] chess::Piece usual_promotion(const Layout& layout, Side side);
inline constexpr int most_men = 32;
/// The first field of a FEN, or a FEN of checkers. Throws InputError.
[[nodiscard]] Layout parse_layout(std::string_view field);

/// Reads "white" or "black".
[[nodiscard]] std::optional<Side> parse_side(std::string_view name);

}  // namespace ajeeb::games
