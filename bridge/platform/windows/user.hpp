#pragma once

#include "bridge/platform/windows/handle.hpp"

namespace ajeeb::platform::windows {

/// Holds memory that the security functions hand out.
using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

// A user is named by the text of their security identifier. These throw std::system_error.

[[nodiscard]] std::wstring name_of_user(PSID user);
[[nodiscard]] std::wstring user_of_process(HANDLE process);
[[nodiscard]] inline std::wstring this_user() { return user_of_process(GetCurrentProcess()); }

}  // namespace ajeeb::platform::windows
