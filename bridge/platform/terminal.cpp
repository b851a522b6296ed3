#include "bridge/platform/terminal.hpp"

#include <termios.h>
#include <unistd.h>

namespace ajeeb::platform {
namespace {

class KeptModes {
 public:
  explicit KeptModes(const termios& modes) : modes_(modes) {}
  KeptModes(const KeptModes&) = delete;
  KeptModes& operator=(const KeptModes&) = delete;
  ~KeptModes() { tcsetattr(STDIN_FILENO, TCSANOW, &modes_); }

 private:
  termios modes_;
};

}  // namespace

std::shared_ptr<void> take_single_keys() {
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) return nullptr;
  auto kept = std::make_shared<KeptModes>(modes);
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &modes);
  return kept;
}

}  // namespace ajeeb::platform
