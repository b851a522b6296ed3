// Reads calibration files of every version. Each function throws InputError for a bad file.
#pragma once

#include <string>
#include <string_view>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// Stands for `default_profile()` wherever a calibration file is named.
inline constexpr std::string_view default_name = "default";

/// Version 1 is the bare table of squares, 2 describes only a polar arm with a claw, and 3 has no
/// joint limits and names no controller.
inline constexpr int format_version = 4;

[[nodiscard]] Draft parse_draft(std::string_view json);
/// `name` is a file, or `default_name`.
[[nodiscard]] Draft load_draft(const std::string& name);

/// Loads a draft and requires it to pass the check.
[[nodiscard]] Calibration load(const std::string& name);

}  // namespace ajeeb::calibration
