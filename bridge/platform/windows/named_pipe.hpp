#pragma once

#include "bridge/platform/windows/handle.hpp"

namespace ajeeb::platform::windows {

/// A random pipe name that cannot be guessed.
[[nodiscard]] std::string fresh_pipe_name();
/// Whether a name has that form, and so cannot refer to a file, a device or another machine.
[[nodiscard]] bool is_pipe_name(std::string_view name);

/// The listening end of a pipe that only this user, on this machine, can open. It is for overlapped
/// I/O. Throws std::system_error.
[[nodiscard]] Handle make_pipe(const std::string& name);
/// The other end, with `flags` as for CreateFile. Null if no process of this user listens there.
[[nodiscard]] Handle open_pipe(const std::string& name, DWORD flags);

}  // namespace ajeeb::platform::windows
