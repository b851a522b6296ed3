#pragma once

#include "bridge/sensor/verdict.hpp"

namespace ajeeb::sensor {

/// If the verdict's last move may not be finished, sets its wait, and the notice and the choices to
/// offer meanwhile. `played` is the position after the verdict's moves.
void wait_if_tentative(Verdict& verdict, const games::Game& played, const Reading& reading,
                       const Situation& situation);

}  // namespace ajeeb::sensor
