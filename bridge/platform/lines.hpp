// Line framing, for any transport that carries bytes.
#pragma once

#include <utility>

#include "bridge/platform/channel.hpp"

namespace ajeeb::platform {

/// Cuts bytes into lines, without their LF or CRLF.
class LineSplitter {
 public:
  /// A longer line is truncated. The largest message, the scene of the longest game, is half this
  /// size.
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

/// Passes the bytes to `receiver` as lines, while `is_open` returns true. One block may hold
/// several lines, and the receiver may close the channel at any of them.
[[nodiscard]] ByteReceiver in_lines(Receiver receiver, std::function<bool()> is_open);

/// Opens a byte stream, and passes what arrives to `receiver` as lines.
[[nodiscard]] std::unique_ptr<Channel> open_in_lines(const ByteOpener& open, Receiver receiver);

}  // namespace ajeeb::platform
