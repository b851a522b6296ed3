#pragma once

#include <string>
#include <string_view>

namespace ajeeb::teach {

/// Converts bytes from a terminal to one lower-case character for each key. Arrow and page keys
/// become the letters with the same function, and other special keys are dropped.
[[nodiscard]] std::string to_keys(std::string_view bytes);

}  // namespace ajeeb::teach
