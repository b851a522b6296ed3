#pragma once

#include "bridge/controllers/controller.hpp"

namespace ajeeb::controllers {

/// An Arduino that runs Ajeeb's own firmware, from firmware/, and drives hobby servos.
extern const Controller firmware_controller;

}  // namespace ajeeb::controllers
