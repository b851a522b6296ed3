// Queries that find a place for the board. None of them changes a block.
#pragma once

#include "bridge/minecraft/connection.hpp"
#include "bridge/minecraft/protocol.hpp"

namespace ajeeb::minecraft {

using OnPoint = std::function<void(std::optional<Point>)>;

/// The most blocks by which a board is raised to find free air.
inline constexpr int highest_lift = 64;

/// Calls `on_done` with the first player's position, or with nothing if there is no player.
void find_player(Connection& server, const OnPoint& on_done);

/// Calls `on_done` with the lowest origin, at `lowest` or straight above it, where every block of
/// the board's site is air, or with nothing if there is no such origin.
void find_free_air(Connection& server, Point lowest, const OnPoint& on_done);

/// Finds out whether a board, perhaps a damaged one, already stands at `origin`.
void look_for_board(Connection& server, Point origin, const std::function<void(bool)>& on_done);

}  // namespace ajeeb::minecraft
