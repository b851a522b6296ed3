#include "bridge/platform/terminal.hpp"

#include <cstdlib>
#include <optional>

#include "bridge/platform/windows/handle.hpp"

namespace ajeeb::platform {
namespace {

/// Changes the modes of a standard stream for as long as it lasts, if that is a console.
class ConsoleModes {
 public:
  ConsoleModes(DWORD stream, DWORD added, DWORD removed) : console_(GetStdHandle(stream)) {
    DWORD modes = 0;
    if (GetConsoleMode(console_, &modes) != 0 &&
        SetConsoleMode(console_, (modes | added) & ~removed) != 0)
      kept_ = modes;
  }
  ConsoleModes(const ConsoleModes&) = delete;
  ConsoleModes& operator=(const ConsoleModes&) = delete;
  ~ConsoleModes() {
    if (kept_) SetConsoleMode(console_, *kept_);
  }

  [[nodiscard]] bool in_force() const { return kept_.has_value(); }

 private:
  HANDLE console_;
  std::optional<DWORD> kept_;
};

/// The console outlives the process, so its modes are restored.
class Utf8Console {
 public:
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() { SetConsoleOutputCP(page_); }

 private:
  UINT page_ = GetConsoleOutputCP();
};

const Utf8Console utf8_console;
// A click would begin a selection, which blocks all writing. The arm could then not be stopped.
const ConsoleModes no_quick_edit(STD_INPUT_HANDLE, ENABLE_EXTENDED_FLAGS, ENABLE_QUICK_EDIT_MODE);

bool output_is_terminal() {
  static const ConsoleModes escapes(STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0);
  return escapes.in_force();
}

}  // namespace

bool is_interactive() {
  return ConsoleModes(STD_INPUT_HANDLE, 0, 0).in_force() && output_is_terminal();
}

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool shows_colour() {
  const char* const refusal = std::getenv("NO_COLOR");
  return output_is_terminal() && (refusal == nullptr || *refusal == 0);
}

std::shared_ptr<void> take_single_keys(EventLoop& /*loop*/) {
  auto modes = std::make_shared<ConsoleModes>(STD_INPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_INPUT,
                                              ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
  if (!modes->in_force()) return nullptr;
  FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE));
  return modes;
}

}  // namespace ajeeb::platform
