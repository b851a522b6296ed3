#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace ajeeb::platform {

/// Callbacks for the lines that arrive on a channel. A callback may destroy the channel, and no
/// more calls follow.
struct Receiver {
  std::function<void(const std::string& line)> on_line;
  std::function<void(const std::string& cause)> on_end;
};

/// The same for raw bytes. `in_lines` in lines.hpp adapts a `Receiver` to it.
struct ByteReceiver {
  std::function<void(std::string_view bytes)> on_bytes;
  std::function<void(const std::string& cause)> on_end;
};

/// The sending side of a connection to a process, a socket or a serial port. Destroying it closes
/// the connection.
class Channel {
 public:
  virtual ~Channel() = default;
  /// Never blocks.
  virtual void write(std::string_view bytes) = 0;
  /// The number of bytes that are queued because the other end has not read them yet.
  [[nodiscard]] virtual std::size_t backlog() const { return 0; }
};

/// Connects, or starts a program. Throws std::runtime_error.
using Opener = std::function<std::unique_ptr<Channel>(Receiver)>;
using ByteOpener = std::function<std::unique_ptr<Channel>(ByteReceiver)>;

}  // namespace ajeeb::platform
