#pragma once

#include <string>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// The draft in the latest version of the format, laid out for people to edit.
[[nodiscard]] std::string to_json(const Draft& draft);

}  // namespace ajeeb::calibration
