#pragma once

#include <atomic>
#include <map>

#include "bridge/platform/control_socket.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/stop/port.hpp"

namespace ajeeb::stop {

// What passes over the stop socket is meant to stay the same from release to release. A client
// sends `request_line`. The server answers `sent_prefix` and the port's name once the stop is on
// its way, and then the outcome.
inline constexpr std::string_view request_line = "stop";
inline constexpr std::string_view sent_prefix = "sent ";

/// The host's end of a stop. A thread of its own has the stop socket and the arm's port, and does
/// nothing else: it touches no disk, log or game. The host hears of each stop afterwards.
class Server {
 public:
  /// Each is called on the host's loop.
  struct Listener {
    /// Halts the host's record of the arm. Throws InputError if there is no arm.
    std::function<void()> on_stop;
    /// The firmware has confirmed it.
    std::function<void()> on_confirmed;
    /// The port has been opened under this name.
    std::function<void(const std::string& device)> on_opened;
  };

  /// It stops the arm on `device` from the start, before the host is ready. Throws
  /// std::runtime_error.
  Server(platform::EventLoop& host_loop, const std::filesystem::path& socket,
         const std::string& device, Listener listener);

  /// Makes `device` the arm that is stopped, and returns the host's way to it. An empty one is no
  /// real arm. No channel to the earlier one may be left.
  platform::Opener use_port(const std::string& device);

  /// When the latest stop came. Anything that was asked before then must not release it.
  [[nodiscard]] platform::Timestamp last_stop() const { return last_stop_; }

 private:
  class HostChannel;
  using Number = std::uint64_t;

  // On the stop thread.
  void set_port(const std::string& device);
  void admit(const platform::ControlListener::Accept& accept);
  void stop(Number client);
  void send(Number client, const std::string& line);

  // On the host's thread.
  void take_up_stop(platform::Timestamp time, std::optional<Number> client);

  platform::EventLoop& host_loop_;
  Listener listener_;
  platform::Inbox host_inbox_;
  std::atomic<platform::Timestamp> last_stop_ = 0;
  // Only for the host's thread.
  platform::Timestamp last_stop_taken_up_ = 0;
  std::string device_;

  platform::EventLoop loop_{platform::EventLoop::Role::helper};
  std::optional<Port> port_;
  std::map<Number, std::unique_ptr<platform::Channel>> clients_;
  Number admitted_ = 0;
  platform::ControlListener socket_;
  std::optional<platform::LoopThread> thread_;
};

}  // namespace ajeeb::stop
