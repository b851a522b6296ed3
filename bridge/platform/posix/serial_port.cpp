#include "bridge/platform/serial_port.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <termios.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/serial_port.hpp>
#include <map>

#include "bridge/platform/stream_channel.hpp"

namespace ajeeb::platform {
namespace {

using boost::asio::serial_port;

std::string explain(const boost::system::error_code& error, const std::string& device) {
  namespace errc = boost::system::errc;
  if (error == errc::permission_denied) return permission_cure(device);
  if (error == errc::no_such_file_or_directory) return "there is no such device. Is it plugged in?";
  if (error == errc::inappropriate_io_control_operation) return "it is not a serial port";
  return error.message();
}

void set_modes(int descriptor) {
  termios modes{};
  if (tcgetattr(descriptor, &modes) != 0) return;
  cfmakeraw(&modes);
  modes.c_iflag &= ~static_cast<tcflag_t>(IXOFF | IXANY);
  // With HUPCL, closing the port drops DTR, and the next opening resets an Arduino.
  modes.c_cflag &= ~static_cast<tcflag_t>(HUPCL | CSTOPB | CRTSCTS);
  modes.c_cflag |= CLOCAL | CREAD;
  // With VMIN at 0, an idle port reads as the end of the file.
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(descriptor, TCSANOW, &modes);
  tcflush(descriptor, TCIFLUSH);
}

}  // namespace

std::unique_ptr<Channel> open_serial_port(EventLoop& loop, const std::string& device,
                                          unsigned baud_rate, ByteReceiver receiver,
                                          Sharing sharing) {
  const auto failure = [&](const std::string& cause) {
    return std::runtime_error(fmt::format("cannot open {}: {}", device, cause));
  };
  serial_port port(loop.context());
  boost::system::error_code error;
  port.open(device, error);
  if (error) throw failure(explain(error, device));
  if (sharing == Sharing::exclusive && flock(port.native_handle(), LOCK_EX | LOCK_NB) != 0)
    throw failure("another program is using it");
  set_modes(port.native_handle());
  port.set_option(serial_port::baud_rate(baud_rate), error);
  if (error) throw failure(explain(error, device));
  return std::make_unique<StreamChannel<serial_port>>(std::move(port), std::move(receiver));
}

std::vector<std::string> list_serial_ports() {
  namespace fs = std::filesystem;
  std::error_code error;
  std::map<fs::path, std::string> names;
  for (const fs::directory_entry& device : fs::directory_iterator("/dev", error)) {
    const std::string name = device.path().filename().string();
    if (name.starts_with("ttyACM") || name.starts_with("ttyUSB"))
      names[device.path()] = device.path().string();
  }
  for (const fs::directory_entry& link : fs::directory_iterator("/dev/serial/by-id", error))
    names[fs::canonical(link.path(), error)] = link.path().string();
  std::vector<std::string> ports;
  ports.reserve(names.size());
  for (const auto& [device, name] : names) ports.push_back(name);
  return ports;
}

std::string permission_cure(const std::string& device) {
  struct stat facts {};
  const group* const owner = stat(device.c_str(), &facts) == 0 ? getgrgid(facts.st_gid) : nullptr;
  if (owner == nullptr || owner->gr_gid == 0) return "no permission";
  return fmt::format(
      "it belongs to the group {0}. Run 'sudo usermod -aG {0} $USER', then log out and in again",
      owner->gr_name);
}

}  // namespace ajeeb::platform
