#pragma once

#include "calibration/file/writer.hpp"
