#pragma once

#include "bridge/minecraft/connection.hpp"
#include "bridge/minecraft/protocol.hpp"

namespace ajeeb::minecraft {

/// Finds the origin of a board that lies before the player, on top of the terrain. `on_done` is
/// given nothing if there is no player.
void find_origin(Connection& server, const std::function<void(std::optional<Point>)>& on_done);

}  // namespace ajeeb::minecraft
