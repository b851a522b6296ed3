// This process's signals, program, command lines and descriptors.

#include <io.h>

#include <boost/program_options/parsers.hpp>
#include <csignal>

#include "bridge/platform/native.hpp"
#include "bridge/platform/windows/handle.hpp"
#include "engine/text/words.hpp"

namespace ajeeb::platform::native {
namespace {

/// The runtime's own reads and writes would change line ends, and hold a lock at exit.
HANDLE handle_of(int descriptor) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the runtime gives handles as numbers.
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// Reads UTF-16, since older consoles return a zero byte for each non-ASCII character otherwise.
/// Ctrl-Z ends the input.
std::size_t read_console(HANDLE console, std::span<char> block) {
  constexpr std::size_t most_bytes_a_unit = 3;
  std::wstring units(block.size() / most_bytes_a_unit, L'\0');
  DWORD count = 0;
  if (ReadConsoleW(console, units.data(), static_cast<DWORD>(units.size()), &count, nullptr) == 0 ||
      units.front() == L'\x1A')
    return 0;
  return static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, units.data(), static_cast<int>(count), block.data(),
                          static_cast<int>(block.size()), nullptr, nullptr));
}

/// Windows ends the process of a closing console as soon as this returns, or after five seconds.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT) return FALSE;
  std::raise(SIGTERM);
  if (event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void prepare_signals() { SetConsoleCtrlHandler(on_console_event, TRUE); }

std::filesystem::path this_program() {
  constexpr DWORD longest_path = 32'768;
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
  return path;
}

// A batch file does not count as a program, since a shell would interpret its arguments.
bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return text::lower(path.extension().string()) == ".exe" &&
         std::filesystem::is_regular_file(path, ignored);
}

std::vector<std::string> split_command(const std::string& text) {
  return boost::program_options::split_winmain(text);
}

std::size_t read_some(int descriptor, std::span<char> block) {
  if (DWORD modes = 0; GetConsoleMode(handle_of(descriptor), &modes) != 0)
    return read_console(handle_of(descriptor), block);
  DWORD count = 0;
  return ReadFile(handle_of(descriptor), block.data(), static_cast<DWORD>(block.size()), &count,
                  nullptr) != 0
             ? count
             : 0;
}

std::size_t write_some(int descriptor, std::string_view bytes) {
  DWORD count = 0;
  return WriteFile(handle_of(descriptor), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                   nullptr) != 0
             ? count
             : 0;
}

// Querying a pipe would block behind a pending write. The next write detects the closure instead.
bool reader_has_gone(int /*descriptor*/) { return false; }

}  // namespace ajeeb::platform::native
