#include "bridge/platform/serial_port.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/serial_port.hpp>

#include "bridge/platform/stream_channel.hpp"

namespace ajeeb::platform {

namespace {

/// Asio leaves DTR low. Raising it resets an Uno, but a Leonardo sends nothing without it. So it is
/// raised only for a board that stays silent.
class PortWithLateDtr final : public Channel {
 public:
  PortWithLateDtr(EventLoop& loop, boost::asio::serial_port port, ByteReceiver receiver)
      : handle_(port.native_handle()),
        silence_(loop),
        stream_(
            std::move(port),
            ByteReceiver{[this, on_bytes = std::move(receiver.on_bytes)](std::string_view bytes) {
                           silence_.cancel();
                           on_bytes(bytes);
                         },
                         std::move(receiver.on_end)}) {
    constexpr Milliseconds longest_silence{500};
    silence_.start(longest_silence, [this] { EscapeCommFunction(handle_, SETDTR); });
  }

  void write(std::string_view bytes) override { stream_.write(bytes); }

 private:
  HANDLE handle_;
  Timer silence_;
  StreamChannel<boost::asio::serial_port> stream_;
};

}  // namespace

// Asio opens the port as 8N1 with no flow control.
std::unique_ptr<Channel> open_serial_port(EventLoop& loop, const std::string& device,
                                          unsigned baud_rate, ByteReceiver receiver,
                                          Sharing /*sharing*/) {
  using boost::asio::serial_port;
  const auto failure = [&](const std::string& cause) {
    return std::runtime_error(fmt::format("cannot open {}: {}", device, cause));
  };
  if (!windows_port(device)) throw failure("a serial port is named like COM3");
  serial_port port(loop.context());
  boost::system::error_code error;
  port.open(device, error);
  if (!error) port.set_option(serial_port::baud_rate(baud_rate), error);
  if (error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION)
    throw failure("another program is using it");
  if (error.value() == ERROR_FILE_NOT_FOUND)
    throw failure("there is no such device. Is it plugged in?");
  if (error) throw failure(error.message());
  return std::make_unique<PortWithLateDtr>(loop, std::move(port), std::move(receiver));
}

std::vector<std::string> list_serial_ports() {
  constexpr int last_port = 256;
  std::vector<std::string> ports;
  std::array<char, MAX_PATH> target{};
  for (int number = 1; number <= last_port; ++number) {
    const std::string name = "COM" + std::to_string(number);
    if (QueryDosDeviceA(name.c_str(), target.data(), MAX_PATH) != 0)
      ports.push_back(windows_port(name).value());
  }
  return ports;
}

}  // namespace ajeeb::platform
