#pragma once

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace ajeeb::test {

/// A serial port, with the test as the device at its other end.
class PseudoTerminal {
 public:
  PseudoTerminal() : device_end_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    if (device_end_ < 0 || grantpt(device_end_) != 0 || unlockpt(device_end_) != 0)
      throw std::runtime_error("cannot make a pseudo-terminal");
    port_ = ptsname(device_end_);
    host_end_ = open(port_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios modes{};
    tcgetattr(host_end_, &modes);
    cfmakeraw(&modes);
    tcsetattr(host_end_, TCSANOW, &modes);
  }
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal() {
    close(host_end_);
    close(device_end_);
  }

  [[nodiscard]] const std::string& port() const { return port_; }
  [[nodiscard]] int host_end() const { return host_end_; }

  void send(const std::string& bytes) const {
    [[maybe_unused]] const auto lost_if_unread = write(device_end_, bytes.data(), bytes.size());
  }
  /// What has come, without waiting.
  [[nodiscard]] std::string receive(std::size_t most = 256) const {
    std::string bytes(most, 0);
    bytes.resize(
        static_cast<std::size_t>(std::max(read(device_end_, bytes.data(), most), ssize_t{0})));
    return bytes;
  }

 private:
  int device_end_;
  int host_end_ = -1;
  std::string port_;
};

}  // namespace ajeeb::test
