#pragma once

#include "calibration/file/reader.hpp"
