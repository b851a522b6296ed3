#pragma once

#include "bridge/platform/event_loop.hpp"
#include "bridge/robot/grbl/protocol.hpp"

namespace ajeeb::cli {

/// What answers on a serial port.
struct PortProbe {
  enum class Controller : std::uint8_t { none, older_firmware, firmware, grbl };

  Controller controller = Controller::none;
  robot::grbl::Settings settings;  ///< Empty if GRBL is busy or held.
};

/// It only asks questions, but opening a port resets some boards. Throws std::runtime_error if the
/// port cannot be opened.
[[nodiscard]] PortProbe probe_port(platform::EventLoop& loop, const std::string& device);

}  // namespace ajeeb::cli
