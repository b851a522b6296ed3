#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace ajeeb::platform {

/// Told what arrives on a channel. It may destroy the channel, and is then told no more.
struct Receiver {
  std::function<void(const std::string& line)> on_line;
  std::function<void(const std::string& cause)> on_end;
};

/// The sending side of a connection to a process, a socket or a serial port. Destroying it closes
/// the connection.
class Channel {
 public:
  virtual ~Channel() = default;
  /// Never blocks.
  virtual void write(std::string_view bytes) = 0;
  /// How many bytes wait for the other end to read.
  [[nodiscard]] virtual std::size_t backlog() const { return 0; }
};

/// Connects, or starts a program. Throws std::runtime_error.
using Opener = std::function<std::unique_ptr<Channel>(Receiver)>;

/// Cuts bytes into lines, without their LF or CRLF.
class LineSplitter {
 public:
  /// What follows in a longer line is dropped. The scene of the longest game needs half of this.
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  template <class OnLine>
  void feed(std::string_view bytes, OnLine on_line) {
    for (const char byte : bytes) {
      if (byte == '\n') {
        on_line(take());
      } else if (line_.size() < longest_line) {
        line_ += byte;
      }
    }
  }

  /// At the end of the input, a last line counts without its line feed.
  template <class OnLine>
  void finish(OnLine on_line) {
    if (!line_.empty()) on_line(take());
  }

 private:
  std::string take() {
    if (line_.ends_with('\r')) line_.pop_back();
    return std::exchange(line_, {});
  }

  std::string line_;
};

}  // namespace ajeeb::platform
