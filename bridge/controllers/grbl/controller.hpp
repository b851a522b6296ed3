#pragma once

#include "bridge/controllers/controller.hpp"

namespace ajeeb::controllers {

/// A board that runs GRBL 1.1, grblHAL or FluidNC, and drives a gantry's stepper motors.
extern const Controller grbl_controller;

}  // namespace ajeeb::controllers
