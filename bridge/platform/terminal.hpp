#pragma once

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// Whether standard input and output are both a terminal that can move its cursor.
[[nodiscard]] bool is_interactive();
[[nodiscard]] bool errors_go_to_terminal();
/// Whether standard output is a terminal that can show colour, and NO_COLOR is not set.
[[nodiscard]] bool shows_colour();

/// Until the returned handle is destroyed, standard input gives each key as it is pressed, and does
/// not echo it. Null if standard input is not a terminal.
[[nodiscard]] std::shared_ptr<void> take_single_keys(EventLoop& loop);

}  // namespace ajeeb::platform
