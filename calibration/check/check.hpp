// The check that a calibration must pass before a robot plays with it.
#pragma once

#include <string>
#include <vector>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

[[nodiscard]] std::vector<Problem> check(const Draft& draft);

/// The draft's values, without any bin that was never taught and cannot be used. Throws InputError
/// with the first few problems if the draft fails the check.
[[nodiscard]] Calibration checked(const Draft& draft);

/// A warning about the squares that a person should still check. Empty if there are none.
[[nodiscard]] std::string caution_about(const Calibration& calibration);

}  // namespace ajeeb::calibration
