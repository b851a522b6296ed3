#pragma once

#include "bridge/host/request.hpp"

namespace ajeeb::host {

/// Reads the words after `arm`, such as "stop" or "move e4". Throws UsageError.
[[nodiscard]] ArmCommand parse_arm_command(std::string_view words);

}  // namespace ajeeb::host
