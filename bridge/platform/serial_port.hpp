#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "bridge/platform/channel.hpp"
#include "bridge/platform/event_loop.hpp"

namespace ajeeb::platform {

/// `shared` opens a port that another bridge holds. Windows allows no such thing.
enum class Sharing : bool { exclusive, shared };

/// Opens a serial device raw, 8N1. Throws std::runtime_error with the cause and, where there is
/// one, the cure.
[[nodiscard]] std::unique_ptr<Channel> open_serial_port(EventLoop& loop, const std::string& device,
                                                        unsigned baud_rate, ByteReceiver receiver,
                                                        Sharing sharing = Sharing::exclusive);

/// Opens one arm's port again and again. A device that is plugged in again may get another number,
/// so once it has been open, it is looked for under its name in `lasting_names`.
class SerialPortFinder {
 public:
  SerialPortFinder(EventLoop& loop, std::string device, unsigned baud_rate,
                   std::filesystem::path lasting_names = "/dev/serial/by-id")
      : loop_(loop),
        device_(std::move(device)),
        baud_rate_(baud_rate),
        lasting_names_(std::move(lasting_names)) {}

  std::unique_ptr<Channel> operator()(ByteReceiver receiver, Sharing sharing = Sharing::exclusive);
  /// The name that it is looked for under.
  [[nodiscard]] const std::string& device() const { return device_; }

 private:
  EventLoop& loop_;
  std::string device_;
  unsigned baud_rate_;
  std::filesystem::path lasting_names_;
};

/// The USB serial ports that are plugged in, each under a lasting name if it has one. On Windows,
/// every COM port. None is opened.
[[nodiscard]] std::vector<std::string> list_serial_ports();

/// What to tell someone who may not open `device`. Not on Windows, where anyone may.
[[nodiscard]] std::string permission_cure(const std::string& device);

/// For "COM10", the name by which Windows opens it; nothing for any other kind of name.
[[nodiscard]] std::optional<std::string> windows_port(std::string_view name);

}  // namespace ajeeb::platform
