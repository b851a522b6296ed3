// What the bridge asks about a world before it builds there. None of it changes a block.
#pragma once

#include "bridge/minecraft/connection.hpp"
#include "bridge/minecraft/protocol.hpp"

namespace ajeeb::minecraft {

using OnPoint = std::function<void(std::optional<Point>)>;

/// How far above the place that was wanted a board may be built.
inline constexpr int highest_lift = 64;

/// `on_done` is given where the first player stands, or nothing if there is no player.
void find_player(Connection& server, const OnPoint& on_done);

/// `on_done` is given the lowest origin, at `lowest` or straight above it, where every block of the
/// board's site is air. It is given nothing if there is none.
void find_free_air(Connection& server, Point lowest, const OnPoint& on_done);

/// Finds out whether a board, perhaps a damaged one, already stands at `origin`.
void look_for_board(Connection& server, Point origin, const std::function<void(bool)>& on_done);

}  // namespace ajeeb::minecraft
