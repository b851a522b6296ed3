#pragma once

#include <string>
#include <string_view>

#include "calibration/draft.hpp"

namespace ajeeb::calibration {

/// Tells the person what to do at that step. `remark` follows the name of a square or a slot.
[[nodiscard]] std::string instruction_for(const Draft& draft, const TeachStep& teach_step,
                                          std::string_view remark);

}  // namespace ajeeb::calibration
