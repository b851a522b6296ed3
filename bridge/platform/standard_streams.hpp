#pragma once

// The standard streams may be files or consoles, which cannot be waited for as sockets are. So each
// has a thread that may block on it, and the event loop never does.

#include "bridge/platform/channel.hpp"
#include "bridge/platform/threads.hpp"

namespace ajeeb::platform {

/// Reads a file descriptor on a background thread, and passes its lines to the event loop.
class BackgroundReader {
 public:
  static constexpr int standard_input = 0;

  /// With `bytes`, each block is passed on as soon as it is read, in place of a line.
  enum class Unit : bool { lines, bytes };

  /// Sees each line first, on the reading thread, however busy the loop is. It must own everything
  /// it uses, since the thread may outlive the reader.
  using Preview = std::function<void(const std::string& line)>;

  BackgroundReader(EventLoop& loop, int descriptor, Receiver receiver, Unit unit = Unit::lines,
                   Preview preview = {});

 private:
  BackgroundJob job_;
};

/// Writes to a descriptor in order. If nobody reads it, text is queued up to a limit, and later
/// text is dropped.
class BackgroundWriter {
 public:
  static constexpr int standard_output = 1;
  static constexpr int standard_error = 2;

  explicit BackgroundWriter(int descriptor);
  /// Waits up to a second for the text to be written.
  ~BackgroundWriter();

  void write(std::string_view bytes);
  /// Whether the other end has been closed.
  [[nodiscard]] bool abandoned() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace ajeeb::platform
