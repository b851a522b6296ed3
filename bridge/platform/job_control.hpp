// Ctrl-Z and `fg`. Windows has neither, so there the actions are never called.
#pragma once

#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

// Both need the main loop, and stay in effect until the returned handle is destroyed.

/// Ctrl-Z calls `action`, which must call `suspend_process`, now or later.
[[nodiscard]] std::shared_ptr<void> on_suspend_request(EventLoop& loop, Scheduler::Action action);
/// Calls `action` when the process is continued. The shell will have changed the terminal's modes
/// in the meantime.
[[nodiscard]] std::shared_ptr<void> on_continue(EventLoop& loop, Scheduler::Action action);

/// Does what Ctrl-Z usually does, and returns when the process is continued.
void suspend_process();

}  // namespace ajeeb::platform
