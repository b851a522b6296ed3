// Ctrl-Z and `fg`. Windows has neither, so there nothing is ever called.
#pragma once

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

// Both are for the main loop, and last while the result is held.

/// Ctrl-Z calls `action`, which is to see that `suspend_process` follows.
[[nodiscard]] std::shared_ptr<void> on_suspend_request(EventLoop& loop, Scheduler::Action action);
/// For when the process goes on. A shell will have changed the terminal's modes meanwhile.
[[nodiscard]] std::shared_ptr<void> on_continue(EventLoop& loop, Scheduler::Action action);

/// Does what Ctrl-Z usually does, and returns when the process is continued.
void suspend_process();

}  // namespace ajeeb::platform
