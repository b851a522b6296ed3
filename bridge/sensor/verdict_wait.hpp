#pragma once

#include "bridge/sensor/verdict.hpp"

namespace ajeeb::sensor {

/// Sets the wait of a verdict whose last move could still become another, with the notice and the
/// choices for that time. `played` is the position after the verdict's moves.
void wait_if_tentative(Verdict& verdict, const games::Game& played, const Reading& reading,
                       const Situation& situation);

}  // namespace ajeeb::sensor
