#pragma once

#include <atomic>
#include <map>

#include "bridge/platform/control_socket.hpp"
#include "bridge/platform/threads.hpp"
#include "bridge/stop/port.hpp"

namespace ajeeb::stop {

// The stop socket's protocol must stay the same in every release, so that any client can stop any
// host. A client sends `request_line`. The server answers with `sent_prefix` and the port's name
// once it has sent the stop, and later with the outcome.
inline constexpr std::string_view request_line = "stop";
inline constexpr std::string_view sent_prefix = "sent ";

/// The host's end of the emergency stop. A dedicated thread owns the stop socket and the arm's
/// port. It never touches the disk, the log or the game, and tells the host about each stop
/// afterwards.
class Server {
 public:
  /// Each is called on the host's loop.
  struct Listener {
    /// Records that the arm is halted. Throws InputError if there is no arm.
    std::function<void()> on_stop;
    /// The controller has confirmed the stop.
    std::function<void()> on_confirmed;
    /// The port has been opened. Its device may now have a more stable name than the one given.
    std::function<void(const ArmPort& port)> on_opened;
  };

  /// It can stop the arm on `device` at once, before the host has read its state or its
  /// calibration. Throws std::runtime_error.
  Server(platform::EventLoop& host_loop, const std::filesystem::path& socket,
         const std::string& device, Listener listener);

  /// Chooses the arm that a stop goes to, and returns the function with which its driver opens the
  /// port. Every channel to the previous port must have been closed.
  platform::ByteOpener use_port(const ArmPort& port);

  /// The time of the latest stop. A request that was made before it must not release it.
  [[nodiscard]] platform::Timestamp last_stop() const { return last_stop_; }

 private:
  class HostChannel;
  using Number = std::uint64_t;

  // On the stop thread.
  void set_device(const std::string& device);
  void admit(const platform::ControlListener::Accept& accept);
  void stop(Number client);
  void send(Number client, const std::string& line);

  // On the host's thread.
  void record_stop(platform::Timestamp time, std::optional<Number> client);

  platform::EventLoop& host_loop_;
  Listener listener_;
  platform::Inbox host_inbox_;
  std::atomic<platform::Timestamp> last_stop_ = 0;
  // Only for the host's thread.
  platform::Timestamp last_stop_recorded_ = 0;
  ArmPort arm_port_;

  platform::EventLoop loop_{platform::EventLoop::Role::helper};
  std::optional<Port> port_;
  std::map<Number, std::unique_ptr<platform::Channel>> clients_;
  Number admitted_ = 0;
  platform::ControlListener socket_;
  std::optional<platform::LoopThread> thread_;
};

}  // namespace ajeeb::stop
