#pragma once

#include "bridge/platform/windows/handle.hpp"

namespace ajeeb::platform::windows {

/// One that nobody can guess.
[[nodiscard]] std::string fresh_pipe_name();
/// Whether it has the form of those, and so is of no file, device or other machine.
[[nodiscard]] bool is_pipe_name(std::string_view name);

/// The listening end of a pipe that only this user, on this machine, can open. It is for overlapped
/// I/O. Throws std::system_error.
[[nodiscard]] Handle make_pipe(const std::string& name);
/// The other end, with `flags` as for CreateFile. Null if no process of this user listens there.
[[nodiscard]] Handle open_pipe(const std::string& name, DWORD flags);

}  // namespace ajeeb::platform::windows
