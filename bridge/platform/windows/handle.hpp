#pragma once

// clang-format off
#include <winsock2.h>  // It must come before windows.h, for Asio.
#include <windows.h>
// clang-format on

#include <memory>
#include <string>
#include <system_error>

namespace ajeeb::platform::windows {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for both of the values that Windows uses for an invalid handle.
inline Handle own(HANDLE handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows defines it.
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Converts UTF-8 to UTF-16.
inline std::wstring widened(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

}  // namespace ajeeb::platform::windows
