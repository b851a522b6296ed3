#pragma once

#include <memory>

namespace ajeeb::platform {

/// While the result is held, standard input gives each key as it is pressed, and does not echo it.
/// Null if standard input is no terminal.
[[nodiscard]] std::shared_ptr<void> take_single_keys();

}  // namespace ajeeb::platform
