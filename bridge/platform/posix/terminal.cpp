#include "bridge/platform/terminal.hpp"

#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "bridge/platform/job_control.hpp"

namespace ajeeb::platform {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb"; }

}  // namespace

bool is_interactive() { return isatty(STDIN_FILENO) != 0 && output_is_terminal(); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

bool shows_colour() { return output_is_terminal() && variable("NO_COLOR").empty(); }

std::shared_ptr<void> take_single_keys(EventLoop& loop) {
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) return nullptr;
  const termios before = modes;
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &modes);
  const std::shared_ptr<void> continuing =
      on_continue(loop, [modes] { tcsetattr(STDIN_FILENO, TCSAFLUSH, &modes); });
  return {continuing.get(),
          [continuing, before](void*) { tcsetattr(STDIN_FILENO, TCSANOW, &before); }};
}

}  // namespace ajeeb::platform
