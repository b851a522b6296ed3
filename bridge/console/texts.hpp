#pragma once

// The texts that the console prints for a scene. None of them ends with a line feed.

#include "bridge/console/diagram.hpp"
#include "bridge/console/move_entry.hpp"

namespace ajeeb::console {

/// The game and its players.
[[nodiscard]] std::string introduction(const session::Scene& scene);
/// The board, and whose move it is or the result.
[[nodiscard]] std::string position(const session::Scene& scene, DiagramOptions options,
                                   const MoveEntry& move_entry);
/// A line for each suggestion: "1. g1-f3  +0.35  Nf3".
[[nodiscard]] std::string advice(const session::Scene& scene);
[[nodiscard]] std::string offered_moves(const session::Scene& scene);
[[nodiscard]] std::string rules(const session::View& view);
[[nodiscard]] std::string clocks(const session::ClockTimes& times);
/// Each opponent, with the games that it plays.
[[nodiscard]] std::string opponents(const session::Scene& scene);
/// The questions and offers that have appeared with this change.
[[nodiscard]] std::vector<std::string> questions(const session::Scene& scene,
                                                 const session::SceneChange& change);

}  // namespace ajeeb::console
