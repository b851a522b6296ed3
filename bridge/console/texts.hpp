#pragma once

// What the console prints of a scene. None ends with a line feed.

#include "bridge/console/diagram.hpp"
#include "bridge/console/hops.hpp"

namespace ajeeb::console {

/// The game and its players.
[[nodiscard]] std::string introduction(const match::Scene& scene);
/// The board, and whose move it is or the result.
[[nodiscard]] std::string position(const match::Scene& scene, Look look, const Hops& hops);
/// A line for each suggestion: "1. g1-f3  +0.35  Nf3".
[[nodiscard]] std::string advice(const match::Scene& scene);
[[nodiscard]] std::string offered_moves(const match::Scene& scene);
[[nodiscard]] std::string rules(const match::Scene& scene);

}  // namespace ajeeb::console
