#pragma once

#include <string>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// In the earliest format that holds it, but for the first, laid out for people to edit.
[[nodiscard]] std::string to_json(const Draft& draft);

}  // namespace ajeeb::calibration
