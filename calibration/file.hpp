#pragma once

#include <string>
#include <string_view>

#include "calibration/calibration.hpp"

namespace ajeeb::calibration {

/// Stands for `default_profile()` wherever a calibration file is named.
inline constexpr std::string_view default_name = "default";

/// Reads and checks a table of `"a1": [base, reach, height]` for all 64 squares. Throws InputError.
[[nodiscard]] Calibration parse(std::string_view json);

/// `name` is a file, or `default_name`. Throws InputError.
[[nodiscard]] Calibration load(const std::string& name);

}  // namespace ajeeb::calibration
