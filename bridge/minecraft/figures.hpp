#pragma once

#include "bridge/minecraft/protocol.hpp"
#include "engine/chess/types.hpp"

namespace ajeeb::minecraft {

/// Blocks that exist in all of Minecraft Pi, RaspberryJuice and Minetest.
namespace blocks {
inline constexpr Block air{0};
inline constexpr Block sandstone{24};
inline constexpr Block white_wool{35, 0};
inline constexpr Block magenta_wool{35, 2};
inline constexpr Block lime_wool{35, 5};
inline constexpr Block blue_wool{35, 11};
inline constexpr Block red_wool{35, 14};
inline constexpr Block black_wool{35, 15};
inline constexpr Block gold{41};
inline constexpr Block diamond{57};
inline constexpr Block glowstone{89};
}  // namespace blocks

inline constexpr int tallest_figure = 6;

/// The blocks of a piece, relative to the block that it stands on. It is at most three blocks wide.
[[nodiscard]] std::vector<Fill> figure_of(chess::Piece piece);

}  // namespace ajeeb::minecraft
