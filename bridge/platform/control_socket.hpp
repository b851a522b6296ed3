#pragma once

#include <filesystem>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// A local socket that only this user can reach: nobody else may open the file, and each end checks
/// the other's user.
class ControlListener {
 public:
  /// Turns an accepted connection into a channel.
  using Accept = std::function<std::unique_ptr<Channel>(Receiver)>;

  /// Replaces a stale socket at `path`. Throws std::runtime_error.
  ControlListener(EventLoop& loop, const std::filesystem::path& path,
                  std::function<void(const Accept&)> on_caller);
  ~ControlListener();

 private:
  class Acceptor;
  std::shared_ptr<Acceptor> acceptor_;
  std::filesystem::path path_;
};

/// Null if no process of this user listens there.
[[nodiscard]] std::unique_ptr<Channel> connect_to_control(EventLoop& loop,
                                                          const std::filesystem::path& path,
                                                          Receiver receiver);

}  // namespace ajeeb::platform
