#pragma once

#include <string>
#include <string_view>

namespace ajeeb::teach {

/// What a terminal has sent, as a lower-case character for each key. The arrows and the page keys
/// become the letters that do the same; other special keys are dropped.
[[nodiscard]] std::string to_keys(std::string_view bytes);

}  // namespace ajeeb::teach
