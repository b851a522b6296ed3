#pragma once

#include "calibration/mechanisms/profiles.hpp"
